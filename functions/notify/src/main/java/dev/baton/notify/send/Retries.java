package dev.baton.notify.send;

import dev.baton.shared.Durations;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** When to try again. Pure. */
final class Retries {
  /** How long a notice is tried for. */
  static final Duration PATIENCE = Duration.ofHours(24);

  /** Longer than an attempt, so a pass that overlaps leaves a notice that is in flight alone. */
  private static final Duration FIRST = Sender.TIMEOUT.plusSeconds(5);

  private static final Duration SLOWEST_NOTICE = Duration.ofMinutes(15);
  private static final Duration SLOWEST_WEBHOOK = Duration.ofMinutes(5);

  private Retries() {}

  /** The wait of one notice, which may be the only one that its target refuses. */
  static Duration ofNotice(int attemptsBefore) {
    return Durations.doubled(FIRST, attemptsBefore, SLOWEST_NOTICE);
  }

  /** The pause of a whole webhook: as long as the target asks for, if that is longer. */
  static Duration ofWebhook(int failuresBefore, @Nullable String retryAfter, Instant now) {
    return Durations.clamp(
        asked(retryAfter, now),
        Durations.doubled(FIRST, failuresBefore, SLOWEST_WEBHOOK),
        PATIENCE);
  }

  /** It is a number of seconds or a date. Anything else asks for nothing. */
  private static Duration asked(@Nullable String header, Instant now) {
    if (header == null) {
      return Duration.ZERO;
    }
    if (header.matches("\\d+")) {
      return header.length() > 18 ? PATIENCE : Duration.ofSeconds(Long.parseLong(header));
    }
    try {
      return Duration.between(
          now, ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant());
    } catch (DateTimeException e) {
      return Duration.ZERO;
    }
  }
}
