package dev.baton.api.doctor;

import dev.baton.shared.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Lengths of time, as exact as a reader cares for. */
final class Ages {
  private Ages() {}

  static String between(Instant from, Instant to) {
    Duration age = from.isAfter(to) ? Duration.ZERO : Duration.between(from, to);
    return Durations.format(age.toSeconds() < 2 ? age : age.truncatedTo(ChronoUnit.SECONDS));
  }
}
