package dev.baton.shared;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Moments as people write them: RFC 3339, or a duration from now. */
public final class Moments {
  public static final String PAST =
      "an RFC 3339 time such as 2026-01-02T15:04:05Z, or a duration ago such as 7d";
  public static final String FUTURE =
      "an RFC 3339 time such as 2030-01-02T15:04:05Z, or a duration such as 2h, within the next ten"
          + " years";

  private static final Duration FURTHEST = Duration.ofDays(3650);

  private Moments() {}

  /** A duration counts backwards. */
  public static Optional<Instant> past(String text, Instant now) {
    return parse(text).or(() -> Durations.parse(text).map(now::minus)).map(Moments::kept);
  }

  /** A duration counts forwards. Returns empty unless the moment is within the next ten years. */
  public static Optional<Instant> future(String text, Instant now) {
    return parse(text)
        .or(() -> Durations.parse(text).map(now::plus))
        .map(Moments::kept)
        .filter(it -> it.isAfter(now) && !it.isAfter(now.plus(FURTHEST)));
  }

  private static Optional<Instant> parse(String text) {
    try {
      return text.matches("\\d{4}-.{1,40}")
          ? Optional.of(OffsetDateTime.parse(text.replaceFirst("^(.{10}) ", "$1T")).toInstant())
          : Optional.empty();
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  private static Instant kept(Instant moment) {
    return moment.truncatedTo(ChronoUnit.MILLIS);
  }
}
