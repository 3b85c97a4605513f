package dev.baton.simulator.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.simulator.Api;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Gate;
import dev.baton.terraform.contract.model.Inputs;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DownTest extends RunFixture {
  private static final List<String> NONE = List.of();
  private static final List<String> REGION = List.of("region");

  @Test
  void itDestroysStreamsProgressAndDeletesTheState() {
    adopted();

    JsonNode down = down();

    assertThat(succeeded(down).path("status").asText()).isEqualTo("absent");
    assertThat(cloud.objects()).isEmpty();
    assertThat(world.blobs().keys()).isEmpty();
    assertThat(timeline(down.path("id").asText())).containsOnlyOnce("Destroyed one/2");
    assertThat(show(LAB).path("last").path("outcome").asText()).isEqualTo("succeeded");
    failed(world.api().get("/v1/runs/lab/state").body(), "run_absent");
    assertThat(succeeded(down()).path("already").asBoolean()).isTrue();
  }

  @Test
  void anUnknownRunIsAbsentAlready() {
    JsonNode down = down();

    assertThat(succeeded(down).path("already").asBoolean()).isTrue();
    assertThat(down.path("warnings").toString()).contains("never had a run lab");
  }

  @Test
  void theRecordedValueOutranksALaterDefaultAndOneGivenNow() {
    adopted();
    runs.defaultTo("south");
    runs.checker().condemn(LAB);

    JsonNode down = operator.follow(ask("downs", with().set("vars", with("region", "south"))));

    succeeded(down);
    assertThat(down.path("warnings").toString()).contains("the recorded one is used");
    assertThat(cloud.objects()).isEmpty();
  }

  @Test
  void aValueThatWasNeverRecordedMustBeGiven() {
    SimulatedFolder folder = folder("one").with(new Inputs(REGION, NONE, NONE, NONE, REGION));
    succeeded(await(startAdopting(LAB, folder, with("place", "dev").put("check", false))));
    runs.defaultTo("south");

    failed(down(), "missing_variable");
    failed(ask("downs", with().set("vars", with("colour", "red"))).body(), "unknown_variable");
    failed(ask("downs", with("place", "prod")).body(), "running_elsewhere");
    assertThat(status()).isEqualTo("ready");

    succeeded(operator.follow(ask("downs", with().set("vars", with("region", Cloud.HOME)))));
    assertThat(cloud.objects()).isEmpty();
  }

  @Test
  void aSecretIsReadWhenItIsNeeded() {
    List<String> key = List.of("key");
    store("key", "the-old-value");
    succeeded(adopt(LAB, folder("one").with(new Inputs(key, key, NONE, key, NONE))));
    store("key", "the-new-value");

    succeeded(down());

    assertThat(lastRunner().assignment().orElseThrow().secretEnv())
        .containsExactly(Map.entry("TF_VAR_key", "the-new-value"));
  }

  @Test
  void objectsThatAllLookGoneWaitForAPersonWithTheStateKept() {
    JsonNode down = downInTheWrongRegion();
    int launched = runs.launcher().runners().size();

    world.runFor(Duration.ofHours(2));
    assertThat(show(LAB).path("resources").asInt()).isEqualTo(3);
    assertThat(runs.launcher().runners()).as("none more while it waits").hasSize(launched);

    runs.defaultTo(Cloud.HOME);
    succeeded(operator.finish(signal(down.path("id").asText(), "retry")));
    assertThat(cloud.objects()).isEmpty();
  }

  @Test
  void aPersonCanSayThatTheyAreReallyGone() {
    JsonNode down = downInTheWrongRegion();
    cloud.remove(cloud.objects());

    succeeded(operator.finish(signal(down.path("id").asText(), "approve")));

    assertThat(status()).isEqualTo("absent");
  }

  @Test
  void aRunnerThatDiedInAnEarlierDownDoesNotExcuseAWrongRegion() {
    world.expectError("destroy failed: run lab");
    succeeded(adopt(LAB, folder("one").with(new Inputs(REGION, NONE, NONE, NONE, NONE))));
    world.faults().once(call -> call.is("delete one/1"), Fault.Simple.KILL_BEFORE);
    Api.Reply started = startDown();
    world.runUntil("the runner dying", () -> world.faults().injected() > 0);
    failed(operator.finish(signal(started.id(), "abort")), "aborted");
    world.runFor(Duration.ofHours(2));
    runs.defaultTo("south");

    JsonNode down = down();

    assertThat(down.path("state").asText()).isEqualTo("waiting");
    runs.defaultTo(Cloud.HOME);
    succeeded(operator.finish(signal(down.path("id").asText(), "retry")));
  }

  @Test
  void theNextRunnerStartsFromTheLastSaveAndALateSaveIsRefused() {
    adopted();
    runs.saveEvery(1);
    Gate secondSave = new Gate();
    world.faults().nth(2, call -> call.is("PUT .*/state"), new Fault.Hold(true, secondSave));
    Api.Reply started = startDown();
    world.runUntil("the second save", secondSave::isReached);
    SimulatedRunner first = lastRunner();

    world.runFor(Duration.ofMinutes(4));
    assertThat(lastRunner()).isSameAs(first);
    first.kill();
    world.runUntil("a second runner", () -> !lastRunner().equals(first));
    secondSave.open();
    world.runUntil("its beginning", () -> lastRunner().assignment().isPresent());

    assertThat(status()).isEqualTo("stopping");
    assertThat(lastRunner().assignment().orElseThrow().state().file())
        .isEqualTo(new SimulatedState("one", 8, List.of("one/2", "one/3")).describe().file());
    succeeded(operator.finish(started));
    assertThat(world.trace().tail(10_000)).contains("PUT /v1/runner/state -> 401");
  }

  @Test
  void aSaveThatWasAllowedCannotLandOnceItsRunnerHasBeenReplaced() {
    adopted();
    Api.Reply started = startDown();
    runUntilLeft(2);
    Gate write = new Gate();
    world.faults().once(call -> call.is("put record#run/lab"), new Fault.Hold(true, write));
    world.runUntil("the save's write", write::isReached);
    SimulatedRunner first = lastRunner();
    first.kill();
    world.runUntil("a second runner", () -> !lastRunner().equals(first));

    write.open();
    world.runFor(Duration.ofMillis(500));

    assertThat(show(LAB).path("stateVersion").asInt()).isOne();
    succeeded(operator.finish(started));
  }

  @Test
  void aRunnerThatItsLauncherHasForgottenHoldsTheRunWhileItIsHeardFrom() {
    succeeded(adopt(LAB, runs.applied(SimulatedState.of("one", 1, 9))));
    world
        .faults()
        .always(call -> call.is("delete one/.*"), new Fault.Pause(true, Duration.ofMinutes(1)));
    Api.Reply started = startDown();
    runUntilLeft(8);
    runs.launcher().forgetAll();

    failed(operator.finish(signal(started.id(), "abort")), "aborted");

    assertThat(show(LAB).path("resources").asInt()).isZero();
  }

  @Test
  void aLauncherThatNeverAnswersRaisesTheAlarm() {
    adopted();
    world.expectError("destroy failed: run lab");
    Api.Reply started = startDown();
    runUntilLeft(2);
    world.faults().always(call -> call.is("look at .*"), Fault.Simple.FAIL);
    lastRunner().kill();

    assertThat(operator.follow(started).path("state").asText()).isEqualTo("waiting");

    assertThat(world.trace().tail(20)).contains("cannot be shown to have stopped");
    world.faults().clear();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 0})
  void aRunnerThatDiesWithoutSavingIsReplacedAndOnlyThenIsTheSlotFree(int left) {
    adopted("slot", "1");
    runs.saveEvery(10);
    world.faults().once(call -> call.is("delete one/" + (3 - left)), Fault.Simple.KILL_AFTER);
    Api.Reply started = startDown();
    runUntilLeft(left);
    SimulatedFolder next = folder("two");

    failed(adopt("next", next, "slot", "1"), "adopt_refused");
    succeeded(operator.finish(started));

    assertThat(cloud.objects()).isEqualTo(next.state().objects());
    succeeded(adopt("next", next, "slot", "1"));
  }

  @Test
  void aRepeatedDeleteThatLandsAfterTheDownFindsNothing() {
    adopted();
    world.faults().once(call -> call.is("delete one/3"), new Fault.LandLate(Duration.ofMinutes(1)));
    Fault lingering = new Fault.Pause(false, Duration.ofMinutes(2));
    world.faults().once(call -> call.is("PUT /v1/runner/report"), lingering);

    succeeded(down());
    world.runFor(Duration.ofMinutes(1));

    assertThat(world.trace().tail(50)).contains("(late) delete one/3");
    assertThat(status()).isEqualTo("absent");
  }

  @Test
  void aSilentRunnerIsStoppedBeforeItIsReplaced() {
    adopted();
    Gate hung = new Gate();
    world.faults().once(call -> call.is("delete one/2"), new Fault.Hold(true, hung));

    JsonNode down = down();

    succeeded(down);
    assertThat(timeline(down.path("id").asText())).contains("gone silent");
    hung.open();
  }

  @Test
  void aRunnerThatIsToldToStopSavesAndIsReplaced() {
    adopted();
    Api.Reply started = startDown();
    runUntilLeft(2);

    lastRunner().terminate();

    succeeded(operator.finish(started));
    assertThat(timeline(started.id())).contains("it was told to stop", "Plan: 2 to destroy");
  }

  @Test
  void aDeletionThatEndsAfterTerraformStoppedWaitingNeedsNoPerson() {
    adopted();
    Api.Reply started = startDown();
    runUntilLeft(2);
    SimulatedRunner first = lastRunner();
    first.terminate();
    world.runUntil("its end", () -> first.endedAt().isPresent());

    cloud.remove(cloud.objects());

    succeeded(operator.follow(started));
  }

  @Test
  void runnersThatKeepDyingEndInAFailure() {
    adopted();
    world.expectError("destroy failed: run lab");
    world.faults().always(call -> call.by("runner"), Fault.Simple.KILL_BEFORE);

    failed(down(), "runner_lost");

    assertThat(status()).isEqualTo("failed");
  }

  @Test
  void aDestroyThatKeepsFailingKeepsItsStateAndSlotAndRaisesTheAlarm() {
    adopted("slot", "1");
    world.expectError("destroy failed: run lab");
    cloud.refuseToDelete("one/2", true);

    assertThat(failed(down(), "destroy_failed")).contains("one/2 is in use");

    assertThat(status()).isEqualTo("failed");
    assertThat(show(LAB).path("resources").asInt()).isOne();
    assertThat(show(LAB).path("last").path("code").asText()).isEqualTo("destroy_failed");
    assertThat(world.trace().tail(200)).contains("destroy failed: run lab");
    failed(adopt("next", folder("two"), "slot", "1"), "adopt_refused");
    cloud.refuseToDelete("one/2", false);
    succeeded(down());
  }

  @Test
  void preventDestroyIsReportedAndOnlyANewModuleLiftsIt() {
    SimulatedFolder folder = folder("one").preventDestroy(true);
    succeeded(await(startAdopting(LAB, folder, with().put("check", false))));
    world.expectError("destroy failed: run lab");

    failed(operator.follow(ask("checks", with())), "prevent_destroy");
    assertThat(status()).isEqualTo("ready");
    failed(down(), "prevent_destroy");
    assertThat(cloud.objects()).hasSize(3);
    assertThat(show(LAB).path("next").asText()).startsWith("baton run update lab");

    succeeded(update(folder.preventDestroy(false), true));
    succeeded(down());
  }

  @Test
  void anAbortStopsTheRunnerAndKeepsWhatIsLeft() {
    succeeded(adopt(LAB, runs.applied(SimulatedState.of("one", 1, 9))));
    Api.Reply started = startDown();
    runUntilLeft(8);

    failed(operator.finish(signal(started.id(), "abort")), "aborted");

    assertThat(status()).isEqualTo("failed");
    assertThat(show(LAB).path("resources").asInt()).isEqualTo(cloud.objects().size()).isPositive();
  }

  @Test
  void aJobsTokenReachesOnlyItsJobAndOnlyWhileItLasts() {
    adopted();
    Api.Reply started = ask("checks", with());
    world.runUntil("its launch", () -> runs.launcher().runners().size() == 2);
    Gate planning = new Gate();
    world.faults().once(call -> call.is("POST .*/progress"), new Fault.Hold(true, planning));
    world.runUntil("its plan", planning::isReached);

    assertThat(asRunner("GET", "/v1/runs/lab/state", "").status()).isEqualTo(403);
    assertThat(asRunner("POST", "/v1/runner/begin", "{\"runner\":\"b\"}").code())
        .isEqualTo("job_taken");
    String empty = Json.write(SimulatedState.of("one", 9, 0).describe());
    assertThat(asRunner("PUT", "/v1/runner/state", empty).status()).isEqualTo(403);

    planning.open();
    succeeded(operator.finish(started));
    assertThat(asRunner("POST", "/v1/runner/begin", "{\"runner\":\"process\"}").status())
        .isEqualTo(401);
  }

  private Api.Reply asRunner(String method, String path, String body) {
    return world
        .api()
        .call(method, path, Map.of("authorization", "Bearer " + lastRunner().token()), body);
  }

  private void store(String name, String value) {
    runs.secrets().add(value);
    operator.request("PUT", "/v1/apps/default/secrets/" + name, with("value", value));
  }

  private JsonNode downInTheWrongRegion() {
    world.expectError("destroy failed: run lab");
    succeeded(adopt(LAB, folder("one").with(new Inputs(REGION, NONE, NONE, NONE, NONE))));
    runs.defaultTo("south");
    JsonNode down = down();
    assertThat(down.path("waiting").path("reason").asText()).contains("wrong region");
    return down;
  }
}
