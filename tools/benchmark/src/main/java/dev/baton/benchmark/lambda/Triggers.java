package dev.baton.benchmark.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPResponse;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import com.amazonaws.services.lambda.runtime.serialization.events.LambdaEventSerializers;
import dev.baton.benchmark.Complaints;
import dev.baton.local.lambda.Gateway;
import dev.baton.local.lambda.Loops;
import dev.baton.local.lambda.QueueTrigger;
import dev.baton.shared.Json;
import dev.baton.shared.Log;
import dev.baton.standin.http.LoopbackServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.time.InstantSource;
import java.util.Map;

/** Invokes running functions as API Gateway and the queues' mappings would. No schedule runs. */
public final class Triggers implements AutoCloseable {
  private final Log log = new Complaints();
  private final Loops loops = new Loops(log);
  private final LoopbackServer gateway;

  public Triggers(Stack stack, Map<String, LambdaProcess> running) throws IOException {
    InstantSource clock = InstantSource.system();
    var api =
        remote(
            requireNonNull(running.get("ApiFunction")),
            APIGatewayV2HTTPEvent.class,
            APIGatewayV2HTTPResponse.class);
    gateway = new LoopbackServer(0, new Gateway(api, clock));
    for (String name : stack.queues().keySet()) {
      var worker =
          remote(requireNonNull(running.get(name)), SQSEvent.class, SQSBatchResponse.class);
      loops.start("feeding " + name, new QueueTrigger(stack.inbox(name), worker, clock, log));
    }
  }

  public URI url() {
    return gateway.url();
  }

  @Override
  public void close() {
    gateway.close();
    loops.close();
  }

  private static <E, R> RequestHandler<E, R> remote(
      LambdaProcess function, Class<E> events, Class<R> replies) {
    var serializer = LambdaEventSerializers.serializerFor(events, Triggers.class.getClassLoader());
    return (event, unused) -> {
      var json = new ByteArrayOutputStream();
      serializer.toJson(event, json);
      return Json.read(function.invoke(json.toString(UTF_8)), replies);
    };
  }
}
