package dev.baton.shared.queue;

import java.time.Duration;
import java.util.Optional;

/** The sending side of one queue. Receiving is the platform's job: it invokes a handler. */
@FunctionalInterface
public interface Queue {

  /** The longest delay that SQS accepts. */
  Duration MAX_DELAY = Duration.ofMinutes(15);

  /**
   * Sends a message that stays hidden for {@code delay}. An adapter may round the delay up to a
   * whole second; it treats a negative one as none and cuts a longer one to {@link #MAX_DELAY}.
   *
   * @throws QueueException if the message may not have been sent
   */
  void send(String body, Duration delay);

  /**
   * Counts what could not be handled. It is empty for a queue that sets nothing aside.
   *
   * @throws QueueException if it could not be read
   */
  default Optional<DeadLetters> deadLetters() {
    return Optional.empty();
  }
}
