package dev.baton.acceptance.contract;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.contracts.Race;
import dev.baton.local.queue.Delivery;
import dev.baton.local.queue.Inbox;
import dev.baton.shared.queue.DeadLetters;
import dev.baton.shared.queue.Queue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every queue does. */
@Timeout(600) // The first test of a server may have to download it.
abstract class QueueContract {
  static final Duration PATIENCE = ofSeconds(20);
  static final Duration LONG_HIDDEN = Duration.ofMinutes(5);

  /** Both sides of one queue, and a way to take the bodies of its dead letters. */
  record Ends(Queue queue, Inbox inbox, Supplier<List<String>> deadLetters) {}

  abstract Ends emptyQueue(Duration visibilityTimeout);

  @Test
  void deliversABodyUnchangedAndThenHidesIt() throws Exception {
    Ends ends = emptyQueue(LONG_HIDDEN);
    String body = "{\"claim\": \"é😀 <&> \\n\"}";

    ends.queue().send(body, ZERO);

    Delivery delivery = next(ends);
    assertThat(delivery.body()).isEqualTo(body);
    assertThat(delivery.receiveCount()).isEqualTo(1);
    assertThat(ends.inbox().receive(ZERO)).isEmpty();
  }

  @Test
  void keepsEqualMessagesApartAndHandsThemOutSingly() throws Exception {
    Ends ends = emptyQueue(LONG_HIDDEN);

    ends.queue().send("same", ZERO);
    ends.queue().send("same", ZERO);

    assertThat(next(ends).id()).isNotEqualTo(next(ends).id());
  }

  @ParameterizedTest
  @ValueSource(longs = {400, 1_400})
  void neverDeliversBeforeTheDelay(long millis) throws Exception {
    Ends ends = emptyQueue(LONG_HIDDEN);
    long sent = System.nanoTime();

    ends.queue().send("later", ofMillis(millis));

    assertThat(next(ends).body()).isEqualTo("later");
    assertThat(Duration.ofNanos(System.nanoTime() - sent)).isGreaterThanOrEqualTo(ofMillis(millis));
  }

  @Test
  void acceptsAnyDelayAndLetsNoneHoldUpAnother() throws Exception {
    Ends ends = emptyQueue(LONG_HIDDEN);

    ends.queue().send("far off", ofSeconds(Long.MAX_VALUE));
    ends.queue().send("overdue", ofSeconds(Long.MIN_VALUE));

    assertThat(next(ends).body()).isEqualTo("overdue");
    assertThat(ends.inbox().receive(ZERO)).isEmpty();
  }

  @Test
  void returnsAMessageUntilItIsAcknowledged() throws Exception {
    Ends ends = emptyQueue(ofSeconds(1));
    ends.queue().send("again", ZERO);

    Delivery first = next(ends);
    Delivery second = next(ends);
    ends.inbox().acknowledge(second);

    assertThat(second.id()).isEqualTo(first.id());
    assertThat(second.receipt()).isNotEqualTo(first.receipt());
    assertThat(second.receiveCount()).isEqualTo(2);
    assertThat(ends.inbox().receive(ofSeconds(2))).isEmpty();
  }

  @Test
  void aLateOrRepeatedAcknowledgementHarmsNoOtherMessage() throws Exception {
    Ends ends = emptyQueue(ofSeconds(1));
    ends.queue().send("slow", ZERO);
    Delivery stale = next(ends);
    Delivery current = next(ends);
    ends.inbox().acknowledge(current);
    ends.queue().send("other", ZERO);

    ends.inbox().acknowledge(stale);
    ends.inbox().acknowledge(current);

    assertThat(next(ends).body()).isEqualTo("other");
  }

  @Test
  void setsAMessageAsideAfterFiveReceives() throws Exception {
    Ends ends = emptyQueue(ZERO);
    ends.queue().send("poison", ZERO);
    assertThat(ends.queue().deadLetters()).map(DeadLetters::count).contains(0L);

    for (int count = 1; count <= 5; count++) {
      assertThat(next(ends).receiveCount()).isEqualTo(count);
    }

    assertThat(ends.inbox().receive(ofSeconds(1))).isEmpty();
    assertThat(ends.queue().deadLetters()).map(DeadLetters::count).contains(1L);
    assertThat(ends.deadLetters().get()).containsExactly("poison");
  }

  @Test
  void givesEachMessageToOneOfManyReceivers() throws Exception {
    Ends ends = emptyQueue(LONG_HIDDEN);

    List<List<String>> received =
        Race.of(
            4,
            worker -> {
              var bodies = new ArrayList<String>();
              for (int i = 0; i < 10; i++) {
                ends.queue().send(worker + "/" + i, ZERO);
                Delivery delivery = next(ends);
                bodies.add(delivery.body());
                ends.inbox().acknowledge(delivery);
              }
              return bodies;
            });

    assertThat(received.stream().flatMap(List::stream)).hasSize(40).doesNotHaveDuplicates();
  }

  @Test
  void anInterruptedReceiverStops() {
    Ends ends = emptyQueue(LONG_HIDDEN);

    Thread.currentThread().interrupt();

    assertThatThrownBy(() -> ends.inbox().receive(ofSeconds(1)))
        .isInstanceOf(InterruptedException.class);
  }

  static Delivery next(Ends ends) throws InterruptedException {
    List<Delivery> deliveries = ends.inbox().receive(PATIENCE);
    assertThat(deliveries).hasSize(1);
    return deliveries.get(0);
  }
}
