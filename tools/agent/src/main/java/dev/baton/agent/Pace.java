package dev.baton.agent;

import dev.baton.agent.port.Clock;
import dev.baton.shared.Durations;
import java.time.Duration;
import java.util.random.RandomGenerator;

/** How long to wait before the next poll. */
final class Pace {
  private static final Duration URGENT = Duration.ofMillis(20);
  private static final Duration STAYS_URGENT = Duration.ofSeconds(2);
  private static final Duration FAST = Duration.ofMillis(250);
  private static final Duration STAYS_FAST = Duration.ofSeconds(10);
  private static final Duration SLOW = Duration.ofMinutes(1);

  private final Duration idle;
  private final Clock clock;
  private final RandomGenerator random;
  private Duration fastUntil;
  private Duration urgentUntil;
  private int failures;

  Pace(Duration idle, Clock clock, RandomGenerator random) {
    this.idle = idle;
    this.clock = clock;
    this.random = random;
    this.fastUntil = clock.now();
    this.urgentUntil = fastUntil;
  }

  /** A service is paused, and every wait adds to its pause. */
  void hurry() {
    urgentUntil = clock.now().plus(STAYS_URGENT);
  }

  Duration answered(boolean busy) {
    failures = 0;
    if (busy) {
      fastUntil = clock.now().plus(STAYS_FAST);
    }
    if (!clock.hasReached(urgentUntil)) {
      return URGENT;
    }
    return jittered(clock.hasReached(fastUntil) ? idle : Durations.min(idle, FAST));
  }

  Duration failed() {
    if (!clock.hasReached(urgentUntil)) {
      return jittered(URGENT.multipliedBy(5));
    }
    failures = Math.min(failures + 1, 10);
    Duration longest = Durations.clamp(idle, Duration.ofSeconds(5), SLOW);
    return jittered(Durations.doubled(FAST, failures, longest));
  }

  Duration turnedAway() {
    return jittered(Durations.max(idle, SLOW));
  }

  /** Never longer than asked, since the API judges silence by the interval. */
  private Duration jittered(Duration wait) {
    return wait.minusMillis(random.nextLong(wait.toMillis() / 5 + 1));
  }
}
