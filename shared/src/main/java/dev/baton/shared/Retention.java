package dev.baton.shared;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** How long an operation is kept after its end, and a run's state after it was replaced. */
public record Retention(Duration period) {
  public static final String VARIABLE = "BATON_RETENTION";
  public static final Retention DEFAULT = new Retention(Duration.ofDays(90));

  /** Whoever follows an operation must still find it once it has ended. */
  private static final Duration SHORTEST = Duration.ofMinutes(1);

  public static Retention from(Map<String, String> environment) {
    String text = environment.getOrDefault(VARIABLE, "").strip();
    if (text.isEmpty()) {
      return DEFAULT;
    }
    return Durations.parse(text)
        .filter(period -> period.compareTo(SHORTEST) >= 0)
        .map(Retention::new)
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "invalid_environment",
                    "%s must be a duration from 1m to 3650d, such as 90d, and not %s"
                        .formatted(VARIABLE, Names.quote(text))));
  }

  /** What ended before this may go. */
  public Instant cutoff(Instant now) {
    return now.minus(period);
  }
}
