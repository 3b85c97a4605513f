package dev.baton.local.lambda;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import dev.baton.shared.lambda.Invocation;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Objects;

/**
 * Invokes a function on a period. The reaper first wakes everything, since hints die with their
 * process.
 */
public final class Schedule implements Loops.Task {
  private static final Duration BETWEEN_WAKINGS = Duration.ofSeconds(1);

  private final RequestHandler<Map<String, Object>, Map<String, Object>> function;
  private final InstantSource clock;
  private final Duration period;
  private int wakingsOwed;

  /** Wakes everything until {@code wakings} sweeps have been complete and free of failures. */
  public Schedule(
      RequestHandler<Map<String, Object>, Map<String, Object>> function,
      InstantSource clock,
      Duration period,
      int wakings) {
    this.period = period;
    this.function = function;
    this.clock = clock;
    this.wakingsOwed = wakings;
  }

  @Override
  public Duration run() {
    boolean wakeAll = wakingsOwed > 0;
    Map<String, Object> report =
        function.handleRequest(wakeAll ? Map.of("wakeAll", true) : Map.of(), new Invocation(clock));
    if (wakeAll
        && Objects.equals(report.get("complete"), true)
        && Objects.equals(report.get("failed"), 0)) {
      wakingsOwed--;
    }
    return wakingsOwed > 0 ? BETWEEN_WAKINGS : period;
  }
}
