package dev.baton.simulator.move;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.box.Roster;
import dev.baton.shared.box.Routers;
import dev.baton.simulator.Api;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Gate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is kept, collected and routed with nobody asking. */
class UpkeepTest extends MoveFixture {
  @Test
  void movesThatFollowEachOtherKeepNoMoreSnapshotsThanAskedFor() {
    succeeded(update(QUIET + ", \"keepSnapshots\": 2"));
    List.of("west", "east", "west").forEach(box -> succeeded(move(box)));
    assertThat(snapshots()).hasSize(2);
  }

  @Test
  void theSealsOfMovesThatWereUndoneDoNotPileUp() {
    succeeded(update(QUIET + ", \"keepSnapshots\": 2"));
    east.instances().setHealthy(DB, false);
    for (int tries = 0; tries < 4; tries++) {
      Api.Reply started = ask("moves", to("west"));
      runToTask(started, "final-copy");
      world.api().post("/v1/operations/" + started.id() + "/abort", "");
      failed(fleet.finish(started), "aborted");
    }
    List<String> kept = snapshots();
    east.instances().setHealthy(DB, true);

    assertThat(kept).hasSize(2);
    world.runFor(Duration.ofMinutes(5));
    assertThat(east.instances().copies(DB)).hasSize(1);
    assertThat(west.instances().copies(DB)).isEmpty();
  }

  @Test
  void theCopiesThatMovesLeaveBehindAllGo() {
    List.of("west", "east", "west", "east").forEach(box -> succeeded(move(box)));

    world.runFor(Duration.ofMinutes(35));

    assertThat(east.instances().copies(DB)).hasSize(1);
    assertThat(west.documents().keySet()).noneMatch(it -> it.startsWith("instances/"));
  }

  @Test
  void aSourceKeepsItsCopyUntilTheTargetHasBeenHealthy() {
    west.instances().setHealthy(DB, false);
    Api.Reply started = ask("moves", to("west"));
    fleet.follow(started);
    // The move makes way for a remedy that is never asked for again.
    world.api().post("/v1/instances/db/moves", to("east").toString());
    assertThat(fleet.finish(started).has("error")).isTrue();

    world.runFor(Duration.ofMinutes(45));
    int kept = east.instances().copies(DB).size();
    west.instances().setHealthy(DB, true);
    world.runFor(Duration.ofMinutes(50));

    assertThat(kept).isOne();
    assertThat(east.instances().copies(DB)).isEmpty();
    servesOn(west);
  }

  @Test
  void whatAnEarlierIncarnationLeftIsStillCollected() {
    Api.Reply started = ask("moves", to("west"));
    runToTask(started, "pre-fill");
    world.api().post("/v1/operations/" + started.id() + "/abort", "");
    fleet.finish(started);
    east.instances().setDeviceFile(DB, true);
    succeeded(delete());
    succeeded(create(DB, QUIET));
    assertThat(BlobChecker.data(world)).isNotEmpty();
    world.runFor(Duration.ofMinutes(20));
    assertThat(BlobChecker.data(world)).isEmpty();
  }

  @Test
  void aCreationThatWasOvertakenByAWholeLifeOfTheNameKeepsItsSnapshotsWhole() {
    Gate gate = new Gate();
    world
        .faults()
        .once(call -> call.by("api") && call.is("get operation#.*"), new Fault.Hold(true, gate));
    List<Api.Reply> late = new ArrayList<>();
    fleet.send("POST", "/v1/instances", file("a", QUIET).put("box", "east"), late::add);
    world.runUntil("the first request stalling", gate::isReached);
    succeeded(create("a", QUIET));
    succeeded(fleet.finish(fleet.request("DELETE", "/v1/instances/a", Json.object())));
    gate.open();
    world.runUntil("its answer", () -> !late.isEmpty());
    succeeded(fleet.finish(late.get(0)));
    assertThat(world.api().get("/v1/instances/a/snapshots").body().path("snapshots")).hasSize(1);
  }

  @Test
  void aSnapshotThatFailsSaysWhatIsLeftOnce() {
    east.instances().setDeviceFile(DB, true);
    assertThat(failed(run("snapshots", Json.object()), "unsupported_file"))
        .containsOnlyOnce("was not stopped");
  }

  @Test
  void aBlobThatTheStoreHasLostIsFoundByTheNextSnapshotAndNotHandedDownFurther() {
    succeeded(update(QUIET + ", \"keepSnapshots\": 1"));
    snapshot();
    String lost =
        world.blobs().keys().stream()
            .filter(key -> key.endsWith(Hashes.sha256("w1")))
            .findFirst()
            .orElseThrow();
    moves.lose(lost);

    failed(run("snapshots", Json.object()), "missing_block");
    assertThat(show().path("problem").asText()).contains("lost a part");
    snapshot();

    assertThat(show().has("problem")).isFalse();
    kill(east);
    succeeded(failover("west"));
    assertThat(west.instances().data(DB)).hasSize(3);
  }

  @Test
  void aDamagedSnapshotIsReplacedLongBeforeTheNextIsDue() {
    succeeded(update("\"snapshotEvery\": \"1d\", \"keepSnapshots\": 1"));
    snapshot();
    world.blobs().keys().stream()
        .filter(key -> key.endsWith(Hashes.sha256("w1")))
        .forEach(key -> world.blobs().put(key, new byte[] {1}));
    failed(move("west"), "corrupt_block");

    world.runFor(Duration.ofMinutes(15));

    kill(east);
    succeeded(failover("west"));
    assertThat(west.instances().data(DB)).hasSize(3);
    succeeded(update(QUIET));
  }

  @Test
  void aStartThatIsOwedIsTriedLessAndLessOften() {
    east.instances().setHealthy(DB, false);
    failed(update(QUIET), "unhealthy");
    int before = world.claims().started().size();

    world.runFor(Duration.ofMinutes(30));

    assertThat(world.claims().started().size() - before).isBetween(3, 6);
    east.instances().setHealthy(DB, true);
    world.runFor(Duration.ofMinutes(12));
    servesOn(east);
  }

  @Test
  void aRouterThatComesBackLosesTheRouteOfWhatWasDeletedMeanwhile() {
    edgeStopsRouting();
    succeeded(delete());
    edge.startAgent();
    world.runFor(Duration.ofMinutes(3));
    assertThat(edge.router().servers(DB)).isEmpty();
  }

  @Test
  void aMoveDoesNotWaitForABoxThatIsNoLongerARouter() {
    Api.Reply started = ask("moves", to("west"));
    runToTask(started, "seal");
    edge.stopAgent();
    // By then its last poll, which would list it again, has landed.
    runToTask(started, "activate");
    edgeStopsRouting();
    JsonNode ended = fleet.follow(started);
    edge.startAgent();
    succeeded(ended);
    world.runFor(Duration.ofMinutes(3));
    servesOn(west);
  }

  /** As the poll of an agent that has been started without its Traefik would say. */
  private void edgeStopsRouting() {
    edge.stopAgent();
    Routers routers = new Routers(world.platform(), new Roster(world.platform(), world.secrets()));
    routers.note(routers.all().get(0), false, () -> {});
  }
}
