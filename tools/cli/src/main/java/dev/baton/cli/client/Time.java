package dev.baton.cli.client;

import dev.baton.cli.output.Failure;
import java.time.Duration;
import java.time.Instant;

/** A clock that never goes back, and a way to wait on it. */
public interface Time {
  Time SYSTEM =
      new Time() {
        @Override
        public Duration now() {
          return Duration.ofNanos(System.nanoTime());
        }

        @Override
        public void sleep(Duration duration) {
          try {
            Thread.sleep(duration.toMillis());
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.interrupted();
          }
        }
      };

  /** The time since some fixed moment. */
  Duration now();

  void sleep(Duration duration);

  /** What this computer takes for the time of day, which may jump. */
  default Instant instant() {
    return Instant.now();
  }
}
