package dev.baton.notify;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import dev.baton.notify.contract.Reach;
import dev.baton.notify.send.HttpsSender;
import dev.baton.notify.send.Sender;
import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.health.Heartbeat;
import dev.baton.shared.lambda.LambdaEnvironment;
import dev.baton.shared.lambda.Priming;
import dev.baton.shared.secrets.SecretStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes one pass on any scheduled event. */
public final class NotifyHandler
    implements RequestHandler<Map<String, Object>, Map<String, Object>> {
  private final Notifier notifier;
  private final Crew crew;
  private final Heartbeat heartbeat;
  private final Log log;

  /** The constructor that Lambda calls. */
  public NotifyHandler() {
    this(LambdaEnvironment.current());
    Priming.register(NotifyHandler::new, List.of(Map.<String, Object>of()));
  }

  private NotifyHandler(LambdaEnvironment environment) {
    this(
        environment.platform(),
        environment.secrets(),
        new HttpsSender(Reach.ofFunction(environment.variables(), environment.log())),
        Crew.THREADS);
  }

  public NotifyHandler(Platform platform, SecretStore secrets, Sender sender, Crew crew) {
    this.notifier = new Notifier(platform, secrets, sender);
    this.crew = crew;
    this.heartbeat = new Heartbeat(platform, Heartbeat.NOTIFY);
    this.log = platform.log();
  }

  @Override
  public Map<String, Object> handleRequest(@Nullable Map<String, Object> event, Context context) {
    Map<String, String> request = Map.of("requestId", context.getAwsRequestId());
    return log.within(request, () -> pass(context, crew.within(log, request)));
  }

  private Map<String, Object> pass(Context context, Crew scoped) {
    int failed = notifier.pass(() -> Duration.ofMillis(context.getRemainingTimeInMillis()), scoped);
    heartbeat.beat(failed, true);
    return Map.of("failed", failed);
  }
}
