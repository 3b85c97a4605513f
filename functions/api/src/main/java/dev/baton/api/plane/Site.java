package dev.baton.api.plane;

import dev.baton.shared.engine.Timing;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Predicate;

/**
 * What the API must know of the place where the functions run.
 *
 * @param hasEnded whether every invocation that had begun by a moment is over
 * @param trust for how long the API may take it that the plane is still not halted
 * @param standIns the providers, of {@code fly} and {@code google}, that are only built-in
 *     stand-ins
 */
public record Site(Predicate<Instant> hasEnded, Duration trust, List<String> standIns) {
  /** Only Lambda's timeout says that an invocation is over. */
  public static Site lambda(InstantSource clock) {
    return new Site(
        begun -> !clock.instant().isBefore(begun.plus(Timing.WORKER_LEASE)),
        Duration.ofSeconds(10),
        List.of());
  }
}
