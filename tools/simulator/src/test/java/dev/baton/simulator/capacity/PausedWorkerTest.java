package dev.baton.simulator.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Gate;
import java.time.Duration;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** A worker stops just after a read, and wakes long afterwards with no other having taken over. */
class PausedWorkerTest extends CapacityFixture {
  private static final Duration PAUSE = Duration.ofMinutes(16);

  @Test
  void aPromptLookAtTheGroupStaysPrompt() {
    habits.tellsTermination = false;
    Api.Reply reply = queue(ask());
    capacity.google().freeCapacity();
    Gate worker = holdAfter(2, call -> call.is("GET /gpus"));

    outage(PAUSE);
    worker.open();

    assertThat(succeeds(reply).at("/result/grant/known").asBoolean()).isTrue();
  }

  @Test
  void aReplacementDoesNotEndItsWaitForAnInsertOnAnOldRead() {
    Gate zombie = holdInsert();
    capacity.request(ask());
    world.runUntil("the insert", zombie::isReached);
    capacity.follow(capacity.release(NAME, null));
    Api.Reply second = capacity.request(ask().put("zone", "europe-west4-b").put("mig", "spare"));
    world.runFor(Duration.ofMinutes(5));
    Gate worker = holdAfter(1, READ);

    zombie.open();
    outage(PAUSE);
    habits.grantAfter = Duration.ZERO;
    worker.open();

    succeeds(second);
    assertThat(capacity.requests())
        .extracting(it -> it.state)
        .containsExactly("CANCELLED", "SUCCEEDED");
  }

  @Test
  void anOperationIsNotGivenUpOnAnOldRead() {
    habits.insertError = "QUOTA_EXCEEDED";
    habits.operationsTake = Duration.ofSeconds(30);
    Api.Reply reply = capacity.request(ask());
    Gate worker = holdAfter(1, call -> call.is("GET /operations/.*"));

    outage(PAUSE);
    worker.open();

    assertThat(message(fails(reply, "google_refused"))).contains("QUOTA_EXCEEDED");
  }

  private Gate holdAfter(int nth, Predicate<Call> read) {
    Gate gate = new Gate();
    world.faults().nth(nth, read, new Fault.Hold(false, gate));
    world.runUntil("the read", gate::isReached);
    return gate;
  }
}
