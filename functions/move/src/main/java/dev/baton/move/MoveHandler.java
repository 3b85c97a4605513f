package dev.baton.move;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.move.contract.Kinds;
import dev.baton.move.drain.Drain;
import dev.baton.move.steps.Workflows;
import dev.baton.shared.Lists;
import dev.baton.shared.Platform;
import dev.baton.shared.blob.Blobs;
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

/** Answers the move queue's SQS events, reporting failures message by message. */
public final class MoveHandler implements RequestHandler<SQSEvent, SQSBatchResponse> {
  private final QueueWorker worker;

  /** The constructor that Lambda calls. */
  public MoveHandler() {
    this(LambdaEnvironment.current());
    Priming.registerWorker(MoveHandler::new);
  }

  private MoveHandler(LambdaEnvironment environment) {
    this(environment.platform(), Workers.ANONYMOUS, environment.secrets(), environment.blobs());
  }

  /** Of the secrets it reads only the roster's public key. */
  public MoveHandler(Platform platform, Workers workers, Secrets secrets, Blobs blobs) {
    Roster roster = new Roster(platform, secrets);
    StepRunner runner =
        new StepRunner(
            platform,
            workers,
            Lists.plus(Workflows.all(platform, roster, blobs), Drain.workflow(platform, roster)));
    UpkeepStarter upkeep = new UpkeepStarter(platform, roster);
    BoxObserver observer = new BoxObserver(platform, roster);
    Consumer<String> look =
        new Probes(platform)
            .answering(Kinds.QUEUE, "roster/move", new RosterProbe(roster)::check, observer::look);
    this.worker =
        new QueueWorker(platform.log(), runner, record -> upkeep.startIfDue(record.name()), look);
  }

  @Override
  public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
    return worker.handle(event, context);
  }
}
