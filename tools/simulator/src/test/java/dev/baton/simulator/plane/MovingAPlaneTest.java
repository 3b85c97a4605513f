package dev.baton.simulator.plane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.export.Plane;
import dev.baton.shared.Json;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Gate;
import dev.baton.simulator.LyingStore;
import dev.baton.simulator.Violations;
import dev.baton.simulator.World;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An export and an import, with everything outside the plane going on. */
class MovingAPlaneTest {
  @TempDir Path folder;

  private Path file() {
    return folder.resolve("plane.baton");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void operationsOfEveryKindFinishOnTheTarget(boolean kills) {
    try (Estate estate = new Estate(1);
        Console second = Console.bare(2)) {
      World other = second.world;
      List<Api.Reply> started = estate.startAllKinds();
      Console source = estate.console;
      if (kills) {
        killNowAndThen(source);
        killNowAndThen(second);
      }

      Console.persist(() -> source.export(file()));
      assertThat(started)
          .allSatisfy(it -> assertThat(estate.world.claims().outcome(it.id())).isEmpty());
      estate.unblock();
      estate.world.runFor(Duration.ofMinutes(5));
      other.runFor(
          Duration.between(other.scheduler().instant(), estate.world.scheduler().instant()));
      Console.persist(() -> second.load(file()));
      assertThat(second.cargo()).isEqualTo(source.cargo());

      // The boxes and the providers are in the first world, so the plane comes back to that.
      Path back = folder.resolve("back.baton");
      Console.persist(second::resume);
      Console.persist(() -> second.export(back));
      estate.replacePlane();
      estate.world.runFor(Duration.ofMinutes(6));
      Console.persist(() -> source.load(back));
      estate.write();
      Console.persist(source::resume);

      started.forEach(estate::succeeded);
      assertThat(estate.west.instances().data("db")).containsExactly("w1", "w2");
      assertThat(estate.whole.deploys().machines()).hasSize(2);
      assertThat(estate.whole.capacity().requests()).hasSize(1);
      assertThat(estate.whole.runs().cloud().objects()).isEmpty();
      assertThat(estate.world.api().get("/v1/audit?limit=100").body().findValuesAsText("action"))
          .contains("box-add", "export-halt", "import", "resume");
    }
  }

  @Test
  void anInstanceRunsOnUntouchedAndItsSnapshotsStayGood() {
    try (Estate estate = new Estate(3)) {
      long disturbances = estate.disturbances();
      String snapshot =
          estate.world.api().get("/v1/instances/db").body().at("/latestSnapshot/id").asText();
      estate.console.export(file());
      estate.replacePlane();
      estate.console.load(file());
      estate.world.runFor(Duration.ofMinutes(3));
      estate.console.resume();
      assertThat(estate.world.api().get("/v1/attention").body().path("attention"))
          .as("boxes that were turned away are not called silent")
          .isEmpty();

      JsonNode later = estate.succeeded(estate.ask("snapshots", Json.object())).path("result");
      estate.world.runFor(Duration.ofMinutes(5));
      estate.write();
      JsonNode shown = estate.world.api().get("/v1/instances/db").body();
      assertThat(estate.disturbances()).isEqualTo(disturbances);
      assertThat(shown.path("state").asText()).isEqualTo("serving");
      assertThat(shown.at("/latestSnapshot/id")).isEqualTo(later.path("snapshot"));
      assertThat(shown.path("generation").asLong()).isGreaterThan(1_000_000);

      estate.east.reboot(Duration.ofSeconds(5));
      estate.world.runFor(Duration.ofMinutes(2));
      estate.write();
      estate.succeeded(estate.ask("restores", Json.object().put("snapshot", snapshot)));
      assertThat(estate.east.instances().data("db")).containsExactly("w1");
      assertThat(estate.east.instances().generation("db"))
          .isEqualTo(shown.path("generation").asLong() + 1);
    }
  }

  @Test
  void aSnapshotWhoseBlocksWentToTheOldStoreIsTakenAgain() {
    try (Estate estate = new Estate(4)) {
      estate.write();
      estate.east.instances().setTimePerWrite(Duration.ofSeconds(90));
      Api.Reply snapshot = estate.ask("snapshots", Json.object());
      estate.fleet.until(snapshot, run -> !run.work().tasks().isEmpty());
      estate.world.runFor(Duration.ofSeconds(20));
      estate.console.export(file());
      assertThat(estate.world.claims().outcome(snapshot.id())).isEmpty();
      estate.world.runFor(Duration.ofMinutes(5));
      estate.replacePlane();
      estate.console.load(file());
      estate.console.resume();

      String id = estate.succeeded(snapshot).at("/result/snapshot").asText();
      estate.succeeded(estate.ask("restores", Json.object().put("snapshot", id)));
      assertThat(estate.east.instances().data("db")).containsExactly("w1", "w2");
    }
  }

  @Test
  void aHaltedPlaneAnswersReadsAndTellsEveryoneElseWhy() {
    try (Estate estate = new Estate(5)) {
      String deploy = estate.startAllKinds().get(3).id();
      long disturbances = estate.disturbances();
      estate.console.export(file());
      Map<String, String> cargo = estate.console.cargo();
      Api api = estate.world.api();

      estate.unblock();
      estate.east.stopAgent();
      estate.east.startAgent();
      estate.world.skip(Duration.ofHours(4));
      estate.world.runFor(Duration.ofMinutes(3));

      assertThat(
              List.of(
                  estate.apply("other", "a"),
                  api.post("/v1/operations/" + deploy + "/abort", ""),
                  estate.fleet.fence("east"),
                  api.call("PUT", "/v1/apps/default/secrets/A", Map.of(), "{\"value\":\"b\"}")))
          .allSatisfy(
              reply -> {
                assertThat(reply.status() + " " + reply.code()).isEqualTo("409 halted");
                assertThat(reply.message()).contains("has been exported", "--discard-export");
              });
      assertThat(api.get("/v1/operations/" + deploy + "/events").body().toString())
          .contains("the control plane is halted");
      JsonNode attention = api.get("/v1/attention").body();
      assertThat(attention.path("attention").findValuesAsText("type"))
          .startsWith("plane.halted")
          .doesNotContain("box.silent", "operation.overdue");
      assertThat(attention.path("operations")).hasSize(5);
      assertThat(estate.console.cargo()).isEqualTo(cargo);
      assertThat(estate.disturbances()).isEqualTo(disturbances);
      estate.write();
    }
  }

  @Test
  void aSourceWhoseExportWasCompletedResumesOnlyWithConsent() {
    try (Estate estate = new Estate(6)) {
      List<Api.Reply> started = estate.startAllKinds();
      estate.console.export(file());

      assertThatThrownBy(estate.console::resume).hasMessageStartingWith("exported:");
      estate.halts.tableGoes();
      new Plane(estate.console).resume(false, true);

      estate.unblock();
      started.forEach(estate::succeeded);
    }
  }

  @Test
  void aHaltThatIsAbandonedBeforeAnythingIsReadLiftsByItself() {
    try (Estate estate = new Estate(7)) {
      List<Api.Reply> started = estate.startAllKinds();
      estate.console.killAfter(2);
      assertThatThrownBy(() -> estate.console.export(file())).isInstanceOf(Console.Killed.class);
      assertThat(estate.console.state()).isEqualTo("stopping_to_export");

      estate.unblock();
      started.forEach(estate::succeeded);
    }
  }

  @Test
  void aWorkerThatStallsThroughTheExportChangesNothingWhenItWakes() {
    try (Estate estate = new Estate(8)) {
      Gate gate = new Gate();
      estate
          .world
          .faults()
          .once(
              call ->
                  call.by("bundle") && call.is("put claim#.*") && call.body().contains("\"tasks\""),
              new Fault.Hold(true, gate));
      estate.apply("base", "b");
      estate.world.runUntil("the stall", () -> estate.world.faults().injected() > 0);
      estate.console.export(file());
      Map<String, String> cargo = estate.console.cargo();

      gate.open();
      estate.world.runFor(Duration.ofMinutes(2));

      assertThat(estate.world.trace().tail(500)).contains("a superseded worker stopped");
      assertThat(estate.console.cargo()).isEqualTo(cargo);
    }
  }

  @Test
  void whatCannotBeCarriedOverIsRefusedWithNothingHalted() {
    try (Estate estate = new Estate(9)) {
      Api api = estate.world.api();
      String lock = api.get("/v1/runs/lab").body().at("/backend/lock").asText();
      api.post(lock, "{\"ID\": \"mine\"}");
      refused(estate, "Terraform holds the lock of lab");
      api.call("DELETE", lock, Map.of(), "{\"ID\": \"mine\"}");

      Api.Reply check = estate.fleet.request("POST", "/v1/runs/lab/checks", Json.object());
      estate.fleet.until(check, run -> String.valueOf(run.work().checkpoint()).contains("watch"));
      refused(estate, "a runner is at work on lab");
      estate.succeeded(check);

      Api.Reply move = estate.move();
      estate.fleet.until(move, run -> run.position().step().equals("final-copy"));
      refused(estate, "has paused the writes of instance/db");
      estate.succeeded(move);
      estate.console.export(file());
    }
  }

  @Test
  void aPauseThatBeginsJustBeforeTheHaltLiftsItAndEnds() {
    try (Estate estate = new Estate(10)) {
      Api.Reply move = estate.move();
      Gate gate = new Gate();
      estate.fleet.until(move, run -> run.position().step().equals("pre-fill"));
      estate.world.faults().once(call -> call.is("put plane/state"), new Fault.Hold(true, gate));
      List<Api.Reply> replies = new ArrayList<>();
      estate.fleet.send("POST", "/v1/plane/export", Json.object(), replies::add);
      estate.fleet.until(move, run -> run.position().step().equals("final-copy"));
      gate.open();

      assertThat(estate.succeeded(move).at("/result/pauseSeconds").asDouble()).isLessThan(30);
      assertThat(replies).map(Api.Reply::code).containsExactly("not_movable");
      assertThat(
              estate.world.api().get("/v1/operations/" + move.id() + "/events").body().toString())
          .contains("Stopped on east")
          .doesNotContain("Held, since");
    }
  }

  @Test
  void anOrdinaryStepDoesNotAskWhetherThePlaneIsHalted() {
    try (Estate estate = new Estate(11)) {
      List<Call> calls = new ArrayList<>();
      estate.world.faults().always(call -> call.by("move") && !calls.add(call), Fault.Simple.FAIL);

      estate.succeeded(estate.move());

      assertThat(calls).hasSizeGreaterThan(50).noneMatch(call -> call.is("get plane/.*"));
    }
  }

  @Test
  void theCheckerFiresIfFunctionsDoNotSeeTheHalt() {
    AtomicBoolean blind = new AtomicBoolean();
    UnaryOperator<Item> hiding =
        item -> blind.get() ? LyingStore.edited(item, "plane", body -> "{}") : item;
    try (Estate estate = new Estate(1, store -> new LyingStore(store, hiding, item -> false))) {
      estate.startAllKinds();
      estate.console.export(file());
      blind.set(true);

      Violations.fires(() -> estate.world.runFor(Duration.ofMinutes(2)), "a halted plane acted");
    }
  }

  private void refused(Estate estate, String why) {
    assertThatThrownBy(() -> estate.console.export(file()))
        .hasMessageStartingWith("not_movable:")
        .hasMessageContaining(why);
    assertThat(estate.console.state()).isEqualTo("running");
    assertThat(folder).isEmptyDirectory();
  }

  /** Kills the API at some of its calls, and the client a little later each time that it is run. */
  private static void killNowAndThen(Console console) {
    Random random = new Random(1);
    console
        .world
        .faults()
        .times(40, call -> call.by("api") && random.nextInt(150) == 0, Fault.Simple.KILL_AFTER);
    AtomicInteger calls = new AtomicInteger();
    console.after =
        what -> {
          if (Integer.bitCount(calls.incrementAndGet()) == 1) {
            throw new Console.Killed();
          }
        };
  }
}
