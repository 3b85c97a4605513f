package dev.baton.terraform;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.shared.Lists;
import dev.baton.shared.Platform;
import dev.baton.shared.Retention;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.engine.StepRunner;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.health.Probes;
import dev.baton.shared.lambda.LambdaEnvironment;
import dev.baton.shared.lambda.Priming;
import dev.baton.shared.lambda.QueueWorker;
import dev.baton.terraform.aws.FargateLauncher;
import dev.baton.terraform.aws.TaggingApi;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.port.Launcher;
import dev.baton.terraform.port.TaggedResources;
import dev.baton.terraform.reap.DueRecords;
import dev.baton.terraform.reap.Reap;
import dev.baton.terraform.steps.RunObserver;
import dev.baton.terraform.steps.Workflows;
import java.time.InstantSource;
import java.util.function.Consumer;

/** Answers the terraform queue's SQS events, reporting failures message by message. */
public final class TerraformHandler implements RequestHandler<SQSEvent, SQSBatchResponse> {
  private final QueueWorker worker;

  /** The constructor that Lambda calls. */
  public TerraformHandler() {
    this(LambdaEnvironment.current());
    Priming.registerWorker(TerraformHandler::new);
  }

  private TerraformHandler(LambdaEnvironment environment) {
    this(
        environment.platform(),
        Workers.ANONYMOUS,
        environment.blobs(),
        FargateLauncher.from(environment, InstantSource.system()),
        TaggingApi.from(environment.variables()),
        Retention.from(environment.variables()));
  }

  /** It reads no secret: a runner gets its own from the API. */
  public TerraformHandler(
      Platform platform, Workers workers, Blobs blobs, Launcher launcher, TaggedResources tagged) {
    this(platform, workers, blobs, launcher, tagged, Retention.DEFAULT);
  }

  public TerraformHandler(
      Platform platform,
      Workers workers,
      Blobs blobs,
      Launcher launcher,
      TaggedResources tagged,
      Retention retention) {
    StepRunner runner =
        new StepRunner(
            platform,
            workers,
            Lists.plus(
                Workflows.all(platform, blobs, launcher), Reap.workflow(platform, blobs, tagged)));
    DueRecords due = new DueRecords(platform, blobs, retention);
    RunObserver observer = new RunObserver(platform, launcher);
    Consumer<String> look =
        new Probes(platform)
            .answering(
                Kinds.QUEUE, "runner", new RunnerProbe(platform, launcher)::check, observer::look);
    this.worker = new QueueWorker(platform.log(), runner, due::attend, look);
  }

  @Override
  public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
    return worker.handle(event, context);
  }
}
