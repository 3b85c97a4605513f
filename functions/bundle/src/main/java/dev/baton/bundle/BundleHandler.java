package dev.baton.bundle;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.bundle.contract.Kinds;
import dev.baton.bundle.steps.Workflows;
import dev.baton.shared.Platform;
import dev.baton.shared.box.BoxObserver;
import dev.baton.shared.box.Roster;
import dev.baton.shared.box.RosterProbe;
import dev.baton.shared.engine.StepRunner;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.health.Probes;
import dev.baton.shared.lambda.LambdaEnvironment;
import dev.baton.shared.lambda.Priming;
import dev.baton.shared.lambda.QueueWorker;
import dev.baton.shared.secrets.Secrets;
import java.util.function.Consumer;

/** Answers the bundle queue's SQS events, reporting failures message by message. */
public final class BundleHandler implements RequestHandler<SQSEvent, SQSBatchResponse> {
  private final QueueWorker worker;

  /** The constructor that Lambda calls. */
  public BundleHandler() {
    this(LambdaEnvironment.current());
    Priming.registerWorker(BundleHandler::new);
  }

  private BundleHandler(LambdaEnvironment environment) {
    this(environment.platform(), Workers.ANONYMOUS, environment.secrets());
  }

  /** Of the secrets it reads only the roster's public key. */
  public BundleHandler(Platform platform, Workers workers, Secrets secrets) {
    Roster roster = new Roster(platform, secrets);
    StepRunner runner = new StepRunner(platform, workers, Workflows.all(platform, roster));
    BoxObserver observer = new BoxObserver(platform, roster);
    Consumer<String> look =
        new Probes(platform)
            .answering(
                Kinds.QUEUE, "roster/bundle", new RosterProbe(roster)::check, observer::look);
    this.worker = new QueueWorker(platform.log(), runner, unused -> {}, look);
  }

  @Override
  public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
    return worker.handle(event, context);
  }
}
