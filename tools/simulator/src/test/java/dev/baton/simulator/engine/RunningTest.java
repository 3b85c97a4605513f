package dev.baton.simulator.engine;

import static dev.baton.simulator.engine.CounterWorld.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.reaper.ReaperHandler;
import dev.baton.shared.Json;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.Unreadable;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.OperationView.State;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.engine.Timing;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.lambda.Invocation;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Run;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.StepContext;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Faults;
import dev.baton.simulator.Gate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Running steps: hints, back-off, deadlines, signals and the journal. */
class RunningTest {
  private final CounterWorld counter = new CounterWorld(1);

  @AfterEach
  void close() {
    counter.close();
  }

  @Test
  void theTimelineTellsEachStepOnce() {
    counter.world.faults().always(call -> call.port() == Call.Port.QUEUE, Fault.Simple.REPEAT);
    counter.start("k");
    counter.world.runToRest();

    assertThat(counter.ran).containsExactly("look", "count", "commit", "finish");
    assertThat(counter.timeline(id("k")))
        .containsExactly("Requested by ci", "looked", "counted", "committed", "Done.");
    assertThat(counter.world.store().items()).allMatch(item -> item.format() == 1);
  }

  @ParameterizedTest
  @EnumSource(names = {"LOSE_REPLY", "REPEAT"})
  void aLostReplyToEveryWriteCostsNoTimeAndRepeatsNothing(Fault.Simple fault) {
    counter.world.faults().always(call -> call.port() == Call.Port.STORE_WRITE, fault);

    assertThat(counter.end(counter.start("k")).state()).isEqualTo(State.SUCCEEDED);
    assertThat(counter.elapsed()).isLessThan(Duration.ofSeconds(2));
    counter.freeze();
    counter.world.runToRest();
    assertThat(counter.ran).containsExactly("look", "count", "commit", "finish");
    assertThat(counter.count()).isEqualTo(1);
  }

  @Test
  void aWriteWhoseReplyIsLostBehindASignalIsNotMadeTwice() {
    for (int write = 1; write <= 8; write++) {
      try (CounterWorld it = new CounterWorld(write)) {
        Predicate<Call> claimWrite = CounterWorld.CLAIM_WRITE.and(call -> call.by("counter"));
        it.world.faults().nth(write, claimWrite, Fault.Simple.LOSE_REPLY);
        Gate checking =
            it.gate(true, call -> it.world.faults().injected() == 1 && call.is("get claim#.*"));
        it.start("k");
        it.reach(checking);
        int status = it.signal(id("k"), "abort").status();
        checking.open();

        assertThat(it.end(id("k")).state())
            .isEqualTo(status == 202 ? State.ABORTED : State.SUCCEEDED);
        assertThat(it.elapsed()).isLessThan(Duration.ofSeconds(2));
        it.world.runToRest();
        assertThat(it.timeline(id("k"))).doesNotHaveDuplicates();
      }
    }
  }

  @Test
  void aWorkerThatNeverLearntOfItsLeaseMayTakeOverFromItsSuccessor() {
    Faults faults = counter.world.faults();
    faults.once(CounterWorld.CLAIM_WRITE.and(call -> call.by("counter")), Fault.Simple.LOSE_REPLY);
    Gate first = counter.gate(true, call -> faults.injected() == 1 && call.is("get claim#.*"));
    counter.start("k");
    counter.reach(first);
    Gate second = counter.gate(false, CounterWorld.CLAIM_WRITE.and(call -> call.by("counter")));
    counter.reach(second);
    counter.world.runFor(Timing.WORKER_LEASE.plusSeconds(1));

    first.open();
    counter.world.runFor(Duration.ofSeconds(1));

    assertThat(counter.view(id("k")).state()).isEqualTo(State.SUCCEEDED);
    second.open();
    counter.world.runToRest();
    assertThat(counter.count()).isEqualTo(1);
  }

  @Test
  void aWaitLongerThanTheQueuesLongestDelayIsKept() {
    counter.look =
        context ->
            counter.ran.size() == 1
                ? new Decision.CheckAgain(Duration.ofHours(2), "later", true)
                : Decision.nothingToDo();
    counter.start("k");
    counter.world.runFor(Duration.ofMinutes(119));

    assertThat(counter.ran).hasSize(1);
    assertThat(
            counter.world.store().get(Claim.key(CounterWorld.RESOURCE)).orElseThrow().indexedAt())
        .isAfter(counter.world.scheduler().instant());
    counter.world.runFor(Duration.ofSeconds(65));
    assertThat(counter.view(id("k")).state()).isEqualTo(State.SUCCEEDED);
  }

  @Test
  void transientFailuresBackOffUntilTheDeadlineAndThenUndo() {
    List<Instant> tries = new ArrayList<>();
    counter.look =
        context -> {
          tries.add(context.now());
          throw new TransientFailure("the provider is down");
        };

    OperationView ended = counter.end(counter.start("k"));

    assertThat(ended.error())
        .isEqualTo(
            new Cause(
                "deadline_passed", "The step look got no further: the provider is down. Undone."));
    assertThat(Duration.between(tries.get(0), tries.get(1))).isLessThan(Duration.ofSeconds(2));
    assertThat(Duration.between(tries.get(7), tries.get(8)))
        .isBetween(Duration.ofSeconds(7), Duration.ofSeconds(17));
    assertThat(counter.elapsed()).isBetween(Duration.ofMinutes(3), Duration.ofMinutes(4));
  }

  @Test
  void anOutageOfBatonItselfMissesNoDeadline() {
    counter.look =
        context ->
            counter.ran.size() < 4
                ? Decision.checkAgain(Duration.ofSeconds(1), "soon")
                : Decision.nothingToDo();
    counter.start("k");
    counter.world.runUntil("the first look", () -> !counter.ran.isEmpty());
    counter.world.faults().always(call -> true, Fault.Simple.FAIL);
    counter.world.runFor(Duration.ofHours(1));
    counter.world.faults().clear();

    assertThat(counter.end(id("k")).state()).isEqualTo(State.SUCCEEDED);
  }

  @Test
  void pastTheCommitItWaitsForAPersonCannotBeAbortedAndGoesOnWhenRetried() {
    Function<StepContext, Decision> finish = failTheLastStep();
    OperationView waiting = counter.view(id("k"));

    assertThat(waiting.waiting().next()).isEqualTo("baton op retry " + id("k"));
    assertThat(counter.signal(id("k"), "abort").code()).isEqualTo("committed");
    counter.last = finish;
    assertThat(counter.signal(id("k"), "retry").body().path("state").asText()).isEqualTo("running");
    counter.world.runFor(Duration.ofSeconds(1));
    assertThat(counter.view(id("k")).state()).isEqualTo(State.SUCCEEDED);
    assertThat(counter.signal(id("k"), "abort").code()).isEqualTo("ended");
  }

  @Test
  void aWaitingOperationGoesOnByItselfOnceTheFaultHasGone() {
    counter.last = failTheLastStep();

    assertThat(counter.end(id("k")).state()).isEqualTo(State.SUCCEEDED);
  }

  @Test
  void anAbortWakesASleepingOperationAndMayBeRepeated() {
    counter.look = context -> new Decision.CheckAgain(Duration.ofHours(1), "asleep", true);
    counter.start("k");
    counter.world.runFor(Duration.ofSeconds(1));
    counter.signal(id("k"), "abort");
    counter.signal(id("k"), "abort");
    counter.world.runFor(Duration.ofSeconds(1));

    assertThat(counter.view(id("k")).error())
        .isEqualTo(new Cause("aborted", "Aborted by admin. Undone."));
    assertThat(counter.signal(id("k"), "abort").status()).isEqualTo(202);
    assertThat(counter.timeline(id("k"))).containsOnlyOnce("Abort asked by admin");
  }

  @Test
  void anUncertainEffectBlocksOthersOnItsTargetAndTheEndOfTheUndo() {
    counter.look =
        context -> {
          context.journal().begin("buy", "the shop");
          context.journal().begin("sell", "the shop");
          return Decision.nothingToDo();
        };
    counter.start("k");
    counter.world.runFor(Duration.ofMinutes(10));

    assertThat(counter.timeline(id("k"))).contains("sell must wait until buy is settled");
    assertThat(counter.view(id("k")).waiting().next())
        .startsWith("baton op resolve " + id("k") + " --effect buy");
    resolve("buy");
    assertThat(counter.end(id("k")).warnings())
        .containsExactly("What was said of buy could not be checked.");
  }

  @Test
  void aStepThatKeepsKillingItsWorkerIsGivenUp() {
    counter.world.faults().always(call -> call.body().contains("looked"), Fault.Simple.KILL_BEFORE);

    assertThat(counter.end(counter.start("k")).error().message())
        .contains("its worker keeps stopping");
  }

  @Test
  void aWorkerThatIsKnownDeadIsReplacedBeforeItsLeaseEndsAndALiveOneIsNot() {
    counter.plug(Workers.holding("dir", "boot-1"));
    counter.world.faults().once(call -> call.body().contains("looked"), Fault.Simple.KILL_BEFORE);
    counter.start("k");
    counter.world.runFor(Duration.ofSeconds(1));

    for (Workers other :
        List.of(Workers.holding("dir", "boot-1"), Workers.holding("elsewhere", "boot-2"))) {
      restartAs(other);
      assertThat(counter.ran).containsExactly("look");
    }
    restartAs(Workers.holding("dir", "boot-2"));
    assertThat(counter.view(id("k")).state()).isEqualTo(State.SUCCEEDED);
  }

  @Test
  void anItemOfANewerFormatIsRefusedAndLeftAsItIs() {
    Item newer = new Item(Claim.key(CounterWorld.RESOURCE), 1, 2, "w", "{}", null);
    counter.world.store().put(newer);

    assertThatThrownBy(
            () -> new Starter(counter.world.platform()).start(CounterWorld.order("k"), () -> {}))
        .isInstanceOf(Unreadable.class)
        .hasMessageContaining("has format 2 and this release reads up to 1");
    assertThat(counter.world.store().items()).containsExactly(newer);
  }

  @Test
  void anOperatorsWordOutlastsAStepThatTakesItAndThenFails() {
    AtomicInteger heard = new AtomicInteger();
    counter.look =
        context -> {
          context.journal().begin("buy", "the shop");
          if (context.journal().takeOperatorsWord("buy").isEmpty()) {
            return Decision.waitForPerson("Was it bought?", "resolve");
          }
          if (heard.incrementAndGet() == 1) {
            throw new TransientFailure("the provider is down");
          }
          context.journal().settle("buy");
          return Decision.nothingToDo();
        };
    counter.start("k");
    counter.world.runFor(Duration.ofMinutes(1));
    resolve("buy");

    assertThat(counter.end(id("k")).state()).isEqualTo(State.SUCCEEDED);
  }

  @Test
  void aRetryThatMeetsTheWaitsOwnRecheckIsNotLost() {
    Function<StepContext, Decision> finish = failTheLastStep();
    int runs = counter.ran.size();
    Gate deciding =
        counter.gate(true, CounterWorld.CLAIM_WRITE.and(call -> counter.ran.size() > runs));
    counter.reach(deciding);
    counter.last = finish;
    counter.signal(id("k"), "retry");
    deciding.open();
    counter.world.runFor(Duration.ofSeconds(2));

    assertThat(counter.view(id("k")).state()).isEqualTo(State.SUCCEEDED);
  }

  @Test
  void anOperationThatThisReleaseCannotReadWaitsAndSaysWhy() {
    counter.look = context -> Decision.checkAgain(Duration.ofSeconds(5), "soon");
    counter.start("k");
    counter.world.runFor(Duration.ofSeconds(1));
    Item item = counter.world.store().get(Operation.key(id("k"))).orElseThrow();
    counter.world.store().put(new Item(item.key(), item.version() + 1, 2, "w", item.body(), null));
    counter.world.expectError("has format 2");
    counter.world.runFor(Duration.ofHours(1));

    Run run = counter.world.claims().claim(CounterWorld.RESOURCE).orElseThrow().run();
    assertThat(run.position().waiting().reason()).contains("has format 2", "upgrade Baton");
    assertThat(run.outbox().last()).isEqualTo(3);
  }

  private void resolve(String effect) {
    String body = Json.write(Map.of("effect", effect, "as", "not-applied", "reason", "looked"));
    assertThat(counter.world.api().post("/v1/operations/" + id("k") + "/resolve", body).status())
        .isEqualTo(202);
  }

  private void restartAs(Workers workers) {
    counter.plug(workers);
    new ReaperHandler(counter.world.platform())
        .handleRequest(Map.of("wakeAll", true), new Invocation(counter.world.scheduler()));
    counter.world.runFor(Duration.ofSeconds(2));
  }

  /** Returns the step as it was. */
  private Function<StepContext, Decision> failTheLastStep() {
    Function<StepContext, Decision> finish = counter.last;
    counter.last =
        context -> {
          throw new TransientFailure("the provider is down");
        };
    counter.start("k");
    counter.world.runUntil("a wait", () -> counter.view(id("k")).state() == State.WAITING);
    return finish;
  }
}
