package dev.baton.shared.plane;

import java.time.Duration;
import java.time.Instant;

/**
 * The least that a plane's numbers are after it has resumed at some moment. The floors rise with
 * time faster than any claim counts, so they pass whatever another copy of the table has issued,
 * even one that was itself raised.
 */
public record Floor(Instant at) {
  private static final Instant ORIGIN = Instant.parse("2025-01-01T00:00:00Z");

  /** A job's id has room for 11 digits of a fence, which this fills in 2088. */
  private static final int FENCES_A_SECOND = 50;

  /** For generations and epochs: one a second. */
  public long generation() {
    return Duration.between(ORIGIN, at).toSeconds();
  }

  public long fence() {
    return generation() * FENCES_A_SECOND;
  }
}
