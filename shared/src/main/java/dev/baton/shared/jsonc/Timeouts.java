package dev.baton.shared.jsonc;

import java.time.Duration;

/** Reads how long an agent waits for a workload, which bundles and instances spell alike. */
public final class Timeouts {
  /** The default for a health check. */
  public static final Duration HEALTH = Duration.ofSeconds(30);

  private Timeouts() {}

  /** The time from SIGTERM to SIGKILL. */
  public static Duration ofStop(Fields workload) {
    return workload
        .optional("stopTimeout")
        .flatMap(it -> it.duration(Duration.ZERO, Duration.ofMinutes(5)))
        .orElse(Duration.ofSeconds(10));
  }

  /** The most that this allows must stay below the patience of the steps that wait for a check. */
  public static Duration ofCheck(Fields check, Duration otherwise) {
    return check
        .optional("timeout")
        .flatMap(it -> it.duration(Duration.ofMillis(1), Duration.ofMinutes(10)))
        .orElse(otherwise);
  }
}
