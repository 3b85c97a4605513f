package dev.baton.reaper;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import dev.baton.shared.Log;
import dev.baton.shared.Metric;
import dev.baton.shared.Platform;
import dev.baton.shared.Retention;
import dev.baton.shared.engine.Sweeper;
import dev.baton.shared.health.Heartbeat;
import dev.baton.shared.lambda.LambdaEnvironment;
import dev.baton.shared.lambda.Priming;
import dev.baton.shared.plane.Halts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sweeps on any scheduled event. The input {@code {"wakeAll": true}} also wakes operations that are
 * not due yet, for when their hints are known to be lost.
 */
public final class ReaperHandler
    implements RequestHandler<Map<String, Object>, Map<String, Object>> {
  private static final Duration EVERYTHING = Duration.ofDays(365);
  private static final int SPARE_MILLIS = 5000;

  private final Halts halts;
  private final Sweeper sweeper;
  private final Expiry expiry;
  private final Heartbeat heartbeat;
  private final Log log;

  /** The constructor that Lambda calls. */
  public ReaperHandler() {
    this(LambdaEnvironment.current());
    Priming.register(ReaperHandler::new, List.of(Map.<String, Object>of()));
  }

  private ReaperHandler(LambdaEnvironment environment) {
    this(environment.platform(), Retention.from(environment.variables()));
  }

  public ReaperHandler(Platform platform) {
    this(platform, Retention.DEFAULT);
  }

  public ReaperHandler(Platform platform, Retention retention) {
    this.expiry = new Expiry(platform, retention);
    this.halts = new Halts(platform);
    this.sweeper = new Sweeper(platform);
    this.heartbeat = new Heartbeat(platform, Heartbeat.REAPER);
    this.log = platform.log();
  }

  @Override
  public Map<String, Object> handleRequest(@Nullable Map<String, Object> event, Context context) {
    return log.within(Map.of("requestId", context.getAwsRequestId()), () -> sweep(event, context));
  }

  private Map<String, Object> sweep(@Nullable Map<String, Object> event, Context context) {
    boolean wakeAll = event != null && Objects.equals(event.get("wakeAll"), true);
    boolean halted = halts.tend();
    Sweeper.Report report =
        halted
            ? new Sweeper.Report(0, 0, true)
            : sweeper.sweep(
                wakeAll ? EVERYTHING : Duration.ZERO,
                () -> context.getRemainingTimeInMillis() > SPARE_MILLIS);
    Map<String, Object> summary =
        Map.of(
            "visited", report.visited(), "failed", report.failed(), "complete", report.complete());
    log.event("sweep", () -> summary);
    log.metrics(Map.of(Metric.SWEEPS, 1));
    heartbeat.beat(report.failed(), report.complete());
    if (!halted) {
      expiry.takeShare(() -> context.getRemainingTimeInMillis() > SPARE_MILLIS);
    }
    return summary;
  }
}
