package dev.baton.simulator.move;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.bundle.BundleHandler;
import dev.baton.move.MoveHandler;
import dev.baton.move.contract.Kinds;
import dev.baton.shared.Json;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.state.Claim;
import dev.baton.simulator.Api;
import dev.baton.simulator.StalePresence;
import dev.baton.simulator.World;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.box.SimulatedBox;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Moving everything off a box. */
class DrainTest extends MoveFixture {
  @Test
  void allMoveAFewAtATimeAndTheBoxTakesNoMore() {
    SimulatedBox north = moves.addBox("north", "ams", false);
    List.of("a", "b", "c").forEach(name -> succeeded(create(name, QUIET)));
    Api.Reply started = drain();
    AtomicInteger most = new AtomicInteger();
    JsonNode ended = fleet.until(started, run -> most.accumulateAndGet(moving(), Math::max) < 0);
    assertThat(most).hasValue(2);
    assertThat(succeeded(ended).path("safeToPowerOff").asBoolean()).isTrue();
    assertThat(ended.at("/result/moved")).hasSize(4);
    assertThat(List.of(east, west, north))
        .extracting(box -> box.workloads().all().size())
        .containsExactly(0, 2, 2);
    failed(create("late", QUIET), "box_draining");
    fleet.request("DELETE", "/v1/boxes/east/drain", Json.object());
    succeeded(create("late", QUIET));
  }

  @Test
  void whatCannotMoveIsNamedAndTheBoxIsNotCalledSafe() {
    succeeded(create("a", QUIET));
    east.instances().setDeviceFile(DB, true);
    JsonNode ended = fleet.finish(drain());
    assertThat(failed(ended, "incomplete"))
        .contains("do not power it off", "db did not move", "device file");
    assertThat(ended.at("/result/safeToPowerOff").asBoolean()).isFalse();
    moves.fence(west);
    assertThat(failed(fleet.finish(drain()), "incomplete")).contains("no other box in ams");
  }

  @Test
  void anInstanceThatIsOnItsWayInIsWaitedForAndMovedToo() {
    succeeded(move("west"));
    Api.Reply inbound = ask("moves", to("east"));
    JsonNode ended = fleet.finish(drain());
    succeeded(fleet.finish(inbound));
    assertThat(succeeded(ended).path("moved")).hasSize(1);
    servesOn(west);
  }

  @Test
  void aMoveThatWaitsMakesTheDrainSaySo() {
    west.instances().setHealthy(DB, false);
    Api.Reply started = drain();
    assertThat(fleet.follow(started).at("/waiting/reason").asText()).contains("db is down");
    west.instances().setHealthy(DB, true);
    succeeded(fleet.finish(started));
  }

  @Test
  void undrainingEndsADrainThatWaitsSoThatTheInstanceCanGoBack() {
    west.instances().setHealthy(DB, false);
    Api.Reply started = drain();
    fleet.follow(started);
    Api.Reply lifted = fleet.request("DELETE", "/v1/boxes/east/drain", Json.object());
    JsonNode back = move("east");
    west.instances().setHealthy(DB, true);
    assertThat(lifted.status()).isEqualTo(200);
    succeeded(back);
    assertThat(failed(fleet.finish(started), "aborted")).contains("do not power it off");
    servesOn(east);
  }

  @Test
  void aWorkerThatIsPausedAfterReadingAPresenceStillFindsItsTarget() {
    StalePresence.arrange(world, west, "move");

    succeeded(fleet.finish(drain()));
    assertThat(world.faults().injected()).isEqualTo(1);
    servesOn(west);
  }

  @Test
  void aBoxThatAHaltTurnedAwayIsStillATarget() {
    assertThat(fleet.request("POST", "/v1/plane/export", Json.object()).status()).isEqualTo(200);
    world.runFor(Duration.ofMinutes(5));
    west.stopAgent();
    assertThat(fleet.request("POST", "/v1/plane/resume", Json.object()).status()).isEqualTo(200);
    world.scheduler().after(Duration.ofSeconds(10), west::startAgent);

    succeeded(fleet.finish(drain()));
    servesOn(west);
  }

  @Test
  void aRoutersDrainDoesNotWaitForWhatItOnlyRoutes() {
    west.instances().setHealthy(DB, false);
    fleet.follow(ask("moves", to("west")));
    JsonNode ended = fleet.follow(fleet.request("POST", "/v1/boxes/edge/drain", Json.object()));
    west.instances().setHealthy(DB, true);
    assertThat(succeeded(ended).path("summary").asText()).contains("It is a router");
  }

  @Test
  void aBoxThatStillHasABundleIsNotCalledSafe() {
    String bundles = dev.baton.bundle.contract.Kinds.QUEUE;
    try (World both = new World(1, List.of(bundles, Kinds.QUEUE), store -> store)) {
      both.plug(bundles, new BundleHandler(both.platform(), Workers.ANONYMOUS, both.secrets()));
      both.plug(
          Kinds.QUEUE,
          new MoveHandler(both.platform(), Workers.ANONYMOUS, both.secrets(), both.blobs()));
      Fleet boxes = new Fleet(both);
      boxes.add("home", "ams");
      String file =
          """
          {"name": "base", "resources": [{"id": "p", "kind": "process", "command": ["/bin/p"]}]}\
          """;
      succeeded(
          boxes.finish(
              boxes.request("POST", "/v1/boxes/home/applies", Json.object().put("bundle", file))));
      JsonNode result =
          succeeded(boxes.finish(boxes.request("POST", "/v1/boxes/home/drain", Json.object())));
      assertThat(result.path("safeToPowerOff").asBoolean()).isFalse();
      assertThat(result.path("summary").asText()).contains("the bundle base");
    }
  }

  private Api.Reply drain() {
    return fleet.request("POST", "/v1/boxes/east/drain", Json.object());
  }

  private int moving() {
    return (int)
        Stream.of(DB, "a", "b", "c")
            .filter(
                name ->
                    world
                        .claims()
                        .claim("instance/" + name)
                        .map(Claim::run)
                        .filter(run -> run.outcome() == null)
                        .isPresent())
            .count();
  }
}
