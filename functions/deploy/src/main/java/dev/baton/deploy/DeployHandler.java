package dev.baton.deploy;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.deploy.contract.Kinds;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.deploy.fly.HttpTransport;
import dev.baton.deploy.steps.Workflows;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.StepRunner;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.health.Probes;
import dev.baton.shared.lambda.LambdaEnvironment;
import dev.baton.shared.lambda.Priming;
import dev.baton.shared.lambda.QueueWorker;
import java.util.List;
import java.util.function.Consumer;

/** Answers the deploy queue's SQS events, reporting failures message by message. */
public final class DeployHandler implements RequestHandler<SQSEvent, SQSBatchResponse> {
  private final QueueWorker worker;

  /** The constructor that Lambda calls. */
  public DeployHandler() {
    this(LambdaEnvironment.current());
    Priming.registerWorker(DeployHandler::new);
  }

  private DeployHandler(LambdaEnvironment environment) {
    this(
        environment.platform(),
        Workers.ANONYMOUS,
        new FlyAccess(new HttpTransport(HttpTransport.FLY), environment.cachedSecrets()));
  }

  public DeployHandler(Platform platform, Workers workers, FlyAccess fly) {
    StepRunner runner =
        new StepRunner(
            platform,
            workers,
            List.of(
                Workflows.deploy(Kinds.DEPLOY, fly),
                Workflows.deploy(Kinds.ROLLBACK, fly),
                Workflows.cleanup(fly)));
    CleanupStarter cleanups = new CleanupStarter(platform);
    Observer observer = new Observer(platform, fly);
    Consumer<String> look =
        new Probes(platform)
            .answering(
                Kinds.QUEUE, "credentials/fly", new FlyProbe(platform, fly)::check, observer::look);
    this.worker =
        new QueueWorker(platform.log(), runner, record -> cleanups.startIfDue(record.name()), look);
  }

  @Override
  public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
    return worker.handle(event, context);
  }
}
