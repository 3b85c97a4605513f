package dev.baton.reaper;

import dev.baton.shared.Durations;
import dev.baton.shared.Platform;
import dev.baton.shared.Retention;
import dev.baton.shared.engine.AuditExpirer;
import dev.baton.shared.engine.Expirer;
import dev.baton.shared.engine.Hint;
import dev.baton.shared.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;

/**
 * Gives a share of each sweep to deleting what is old. Where a walk has got to is only in memory: a
 * new process begins at the old end again, from which what was dealt with has gone.
 */
final class Expiry {
  private static final Duration SHARE = Duration.ofSeconds(10);
  private static final Duration LONGEST_REST = Duration.ofHours(1);

  /** {@code baton dev} sweeps four times a second, and would log a lasting fault as often. */
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(30);

  private final Platform platform;
  private final Duration rest;
  private final List<Walk> walks;

  Expiry(Platform platform, Retention retention) {
    this.platform = platform;
    this.rest = Durations.clamp(retention.period().dividedBy(10), Duration.ZERO, LONGEST_REST);
    Expirer operations = new Expirer(platform);
    this.walks =
        List.of(
            new Walk("states", (after, hasTime) -> askToExpireStates()),
            new Walk("the audit", new AuditExpirer(platform)::expire),
            new Walk(
                "operations",
                (after, hasTime) ->
                    operations.expire(retention.cutoff(platform.now()), after, hasTime)));
  }

  /** Makes no call at all while every walk rests. */
  void takeShare(BooleanSupplier sweepHasTime) {
    Instant end = platform.now().plus(SHARE);
    BooleanSupplier hasTime = () -> sweepHasTime.getAsBoolean() && platform.now().isBefore(end);
    for (Walk walk : walks) {
      try {
        walk.goOn(hasTime);
      } catch (RuntimeException e) {
        walk.restsUntil = platform.now().plus(AFTER_FAILURE);
        platform.log().failure("expiring " + walk.what, e);
      }
    }
  }

  /** Only the terraform function may delete a run's blobs. */
  private Optional<String> askToExpireStates() {
    if (!platform.store().list("record#run", Store.Order.ASCENDING, null, 1).isEmpty()) {
      platform.queue("terraform").send(Hint.RecordDue.OLD_STATES.encode(), Duration.ZERO);
    }
    return Optional.empty();
  }

  /** A pass over one sort of thing, with a rest after each. */
  private final class Walk {
    private final String what;
    private final BiFunction<String, BooleanSupplier, Optional<String>> stride;
    private volatile String after = "";
    private volatile Instant restsUntil = Instant.MIN;

    /** The stride goes on after a cursor, and returns the next unless the pass is complete. */
    Walk(String what, BiFunction<String, BooleanSupplier, Optional<String>> stride) {
      this.what = what;
      this.stride = stride;
    }

    void goOn(BooleanSupplier hasTime) {
      while (!platform.now().isBefore(restsUntil) && hasTime.getAsBoolean()) {
        Optional<String> next = stride.apply(after, hasTime);
        after = next.orElse("");
        if (next.isEmpty()) {
          restsUntil = platform.now().plus(rest);
        }
      }
    }
  }
}
