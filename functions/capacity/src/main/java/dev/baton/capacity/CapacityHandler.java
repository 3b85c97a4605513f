package dev.baton.capacity;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.capacity.contract.Kinds;
import dev.baton.capacity.contract.Replacements;
import dev.baton.capacity.contract.record.Successor;
import dev.baton.capacity.google.AccessTokens;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.capacity.google.GoogleTransport;
import dev.baton.capacity.google.HttpGoogle;
import dev.baton.capacity.steps.Workflows;
import dev.baton.capacity.survey.Survey;
import dev.baton.shared.Lists;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.StepRunner;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.health.Probes;
import dev.baton.shared.lambda.LambdaEnvironment;
import dev.baton.shared.lambda.Priming;
import dev.baton.shared.lambda.QueueWorker;
import java.time.InstantSource;
import java.util.function.Consumer;

/** Answers the capacity queue's SQS events, reporting failures message by message. */
public final class CapacityHandler implements RequestHandler<SQSEvent, SQSBatchResponse> {
  private final QueueWorker worker;

  /** The constructor that Lambda calls. */
  public CapacityHandler() {
    this(LambdaEnvironment.current());
    Priming.registerWorker(CapacityHandler::new);
  }

  private CapacityHandler(LambdaEnvironment environment) {
    this(environment.platform(), Workers.ANONYMOUS, realGoogle(environment));
  }

  public CapacityHandler(Platform platform, Workers workers, GoogleAccess google) {
    StepRunner runner =
        new StepRunner(
            platform,
            workers,
            Lists.plus(Workflows.all(platform, google), new Survey(platform, google).workflow()));
    Lookout lookout = new Lookout(platform, google);
    Replacements replacements = new Replacements(platform);
    Observer observer = new Observer(platform, google);
    Consumer<String> look =
        new Probes(platform)
            .answering(
                Kinds.QUEUE,
                "credentials/google",
                new GoogleProbe(platform, google)::check,
                observer::look);
    this.worker =
        new QueueWorker(
            platform.log(),
            runner,
            record -> {
              if (record.partition().equals(Successor.TYPE.partition())) {
                replacements.attend(record.name());
              } else {
                lookout.attend(record.name());
              }
            },
            look);
  }

  @Override
  public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
    return worker.handle(event, context);
  }

  private static GoogleAccess realGoogle(LambdaEnvironment environment) {
    GoogleTransport transport = new HttpGoogle();
    return new GoogleAccess(
        GoogleAccess.GOOGLE,
        transport,
        new AccessTokens(
            environment.cachedSecrets(),
            environment.withRole(),
            transport,
            InstantSource.system()));
  }
}
