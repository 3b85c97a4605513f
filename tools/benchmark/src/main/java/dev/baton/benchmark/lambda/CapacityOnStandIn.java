package dev.baton.benchmark.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.capacity.CapacityHandler;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.capacity.google.HttpGoogle;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.lambda.LambdaEnvironment;
import java.net.URI;
import java.time.InstantSource;

/**
 * The capacity function, led to a stand-in. The one that Lambda builds knows only Google's address.
 */
public final class CapacityOnStandIn implements RequestHandler<SQSEvent, SQSBatchResponse> {
  private final CapacityHandler handler;

  public CapacityOnStandIn() {
    // Only so that the process holds, and primes, all that the real one does.
    new CapacityHandler();
    LambdaEnvironment environment = LambdaEnvironment.current();
    URI compute = URI.create(environment.require("STAND_IN") + "/compute/v1/");
    var google = GoogleAccess.with(compute, new HttpGoogle(), Stack.TOKEN, InstantSource.system());
    handler = new CapacityHandler(environment.platform(), Workers.ANONYMOUS, google);
  }

  @Override
  public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
    return handler.handleRequest(event, context);
  }
}
