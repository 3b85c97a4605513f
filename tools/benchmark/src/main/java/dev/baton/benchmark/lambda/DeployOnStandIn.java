package dev.baton.benchmark.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.deploy.DeployHandler;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.deploy.fly.HttpTransport;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.lambda.LambdaEnvironment;
import java.net.URI;
import java.util.Optional;

/** The deploy function, led to a stand-in. The one that Lambda builds knows only Fly's address. */
public final class DeployOnStandIn implements RequestHandler<SQSEvent, SQSBatchResponse> {
  private final DeployHandler handler;

  public DeployOnStandIn() {
    // Only so that the process holds, and primes, all that the real one does.
    new DeployHandler();
    LambdaEnvironment environment = LambdaEnvironment.current();
    var fly =
        new FlyAccess(
            new HttpTransport(URI.create(environment.require("STAND_IN"))),
            name -> Optional.of(Stack.TOKEN));
    handler = new DeployHandler(environment.platform(), Workers.ANONYMOUS, fly);
  }

  @Override
  public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
    return handler.handleRequest(event, context);
  }
}
