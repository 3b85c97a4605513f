package dev.baton.simulator.notify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Faults;
import dev.baton.simulator.KillSweep;
import dev.baton.simulator.notify.NotifyWorld.Received;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** A failure, a grant and a wait are each told, under one id, wherever something is killed. */
class NoticeKillsTest {
  private static final Predicate<Call> CHANGES =
      call -> call.port() == Call.Port.STORE_WRITE || call.is("POST webhook.*");

  /** Every change by the notifier, and those of a worker around the posting of news. */
  private static final Predicate<Call> POINTS =
      CHANGES.and(
          call ->
              call.by("notify")
                  || call.is("put (news|flag|record#capacity|operation#).*") && !call.by("api")
                  || call.is("put claim#.*") && call.body().contains("\"outcome\""));

  @Test
  void afterAKillAtAnyPoint() {
    int points = KillSweep.run(List.of("notify", "deploy", "capacity"), POINTS, this::play);
    assertThat(points).isGreaterThan(25);
  }

  @Test
  void whenEveryWriteAndTheFirstDeliveriesLoseTheirReplies() {
    Consumer<Faults> losses =
        faults -> {
          faults.times(2, call -> call.is("POST webhook.*"), Fault.Simple.LOSE_REPLY);
          faults.always(call -> call.by("notify") && call.is("put .*"), Fault.Simple.LOSE_REPLY);
        };
    assertThat(play(losses)).isGreaterThan(10);
  }

  private int play(Consumer<Faults> faults) {
    try (Stage stage = new Stage()) {
      String hook = stage.hook("one.example");
      faults.accept(stage.world.faults());
      stage.notifier.schedule();
      stage.failDeploy();
      stage.grant("train");
      stage.awaitApproval();
      stage.minutes(8);

      List<Received> received = stage.notifier.received();
      stage.world.explained(
          () -> {
            assertThat(received.stream().map(it -> it.type() + " " + it.id()).distinct())
                .map(it -> it.split(" ")[0])
                .containsExactlyInAnyOrder(
                    "operation.failed", "capacity.granted", "operation.approval");
            assertThat(stage.types()).containsExactly("operation.approval", "capacity.billing");
            assertThat(stage.items("news")).isEmpty();
            assertThat(stage.items("notice#" + hook)).isEmpty();
          });
      return stage.world.faults().injected();
    }
  }
}
