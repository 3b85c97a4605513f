package dev.baton.shared.lambda;

import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.engine.Hint;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.engine.StepRunner;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.shared.step.StepContext;
import dev.baton.shared.step.Workflow;
import java.time.Duration;
import java.util.List;

/** The work that functions have in common, done once for the sake of what it loads. */
final class Rehearsal {
  private static final String NAME = "rehearsal";

  private Rehearsal() {}

  /** Runs an operation from its start to its end, and uses each service that the function has. */
  static void run(LambdaEnvironment environment) {
    operate(environment.platform());
    if (environment.variables().containsKey(LambdaEnvironment.SECRETS_PREFIX)) {
      environment.secrets().get(NAME);
    }
    if (environment.variables().containsKey(LambdaEnvironment.BUCKET)) {
      Blobs blobs = environment.blobs();
      blobs.read(NAME, 1);
      blobs.uploadUrl(NAME, Duration.ofMinutes(1));
      blobs.downloadUrl(NAME, Duration.ofMinutes(1));
    }
  }

  /** A message for an operation that does not exist. */
  static SQSEvent staleHint() {
    var message = new SQSEvent.SQSMessage();
    message.setMessageId(NAME);
    message.setBody(new Hint.StepDue(NAME, NAME, 1).encode());
    var event = new SQSEvent();
    event.setRecords(List.of(message));
    return event;
  }

  private static void operate(Platform platform) {
    var kind = new OperationKind(NAME, platform.queues().keySet().iterator().next(), false);
    var order = new Order(kind, NAME, NAME, NAME, NAME, NAME, Json.object(), List.of());
    String id = new Starter(platform).start(order, () -> {}).id();
    var workflow = new Workflow<StepContext>(kind, List.of(new Finish()), List.of(), it -> it);
    new StepRunner(platform, Workers.ANONYMOUS, List.of(workflow))
        .run(new Hint.StepDue(NAME, id, 1));
  }

  private record Finish() implements Step<StepContext> {
    @Override
    public String name() {
      return NAME;
    }

    @Override
    public Decision run(StepContext context) {
      return new Decision.Finish("Rehearsed", Json.object());
    }
  }
}
