package dev.baton.simulator;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPResponse;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.api.ApiHandler;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.lambda.Invocation;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Calls the production API handler with the events that API Gateway would send. */
public final class Api {
  public static final String TOKEN = "simulated-admin-token";

  private static final int CLIENT_ATTEMPTS = 200;

  private final World world;
  private final ApiHandler handler;
  private Function<APIGatewayV2HTTPEvent, Consumer<Reply>> witness = event -> reply -> {};

  /** What the API answered. */
  public record Reply(int status, Map<String, String> headers, JsonNode body) {
    public String id() {
      return body.path("id").asText();
    }

    public String code() {
      return body.path("error").path("code").asText();
    }

    public String message() {
      return body.path("error").path("message").asText();
    }
  }

  Api(World world) {
    this.world = world;
    this.handler =
        new ApiHandler(world.platform(), Hashes.sha256(TOKEN), world.secrets(), world.blobs());
  }

  /** One call, by the running actor; from a test, at once and free of faults. */
  public Reply call(String method, String pathAndQuery, Map<String, String> headers, String body) {
    return send(event(method, pathAndQuery, headers, body));
  }

  /** What API Gateway makes of a request, which is the admin's unless the headers say otherwise. */
  public static APIGatewayV2HTTPEvent event(
      String method, String pathAndQuery, Map<String, String> headers, String body) {
    String[] parts = pathAndQuery.split("\\?", 2);
    Map<String, String> sent = new HashMap<>(Map.of("authorization", "Bearer " + TOKEN));
    sent.putAll(headers);
    var http = APIGatewayV2HTTPEvent.RequestContext.Http.builder().withMethod(method).build();
    return APIGatewayV2HTTPEvent.builder()
        .withRawPath(parts[0])
        .withRawQueryString(parts.length == 1 ? "" : parts[1])
        .withHeaders(sent)
        .withBody(body)
        .withRequestContext(APIGatewayV2HTTPEvent.RequestContext.builder().withHttp(http).build())
        .build();
  }

  /** One call that the running actor waits for, and survives: empty if the API is killed. */
  public Optional<Reply> callApart(
      String method, String path, Map<String, String> headers, String body) {
    Scheduler scheduler = world.scheduler();
    Scheduler.Actor caller = scheduler.current();
    if (caller == null) {
      return Optional.of(call(method, path, headers, body));
    }
    AtomicReference<Reply> reply = new AtomicReference<>();
    Runnable answer =
        () -> {
          try {
            reply.set(call(method, path, headers, body));
          } finally {
            scheduler.wake(caller, Duration.ZERO);
          }
        };
    world.spawn("api", answer, () -> {});
    scheduler.park();
    return Optional.ofNullable(reply.get());
  }

  public Reply send(APIGatewayV2HTTPEvent event) {
    Consumer<Reply> witnessed = witness.apply(event);
    Reply reply = answer(event);
    description().check(event, reply);
    witnessed.accept(reply);
    return reply;
  }

  /** Shows each request to the witness before it is handled, and then its reply to the result. */
  public void watch(Function<APIGatewayV2HTTPEvent, Consumer<Reply>> witness) {
    this.witness = witness;
  }

  /** The document that the API serves, which is the same in every world. */
  public static ApiDescription description() {
    return Served.DESCRIPTION;
  }

  /** Read once, when it is first needed. */
  private static final class Served {
    private static final ApiDescription DESCRIPTION = read();

    private static ApiDescription read() {
      try (World world = new World(0, List.of(), store -> store)) {
        return new ApiDescription(
            world.api().answer(event("GET", "/v1/openapi.json", Map.of(), "")).body());
      }
    }
  }

  private Reply answer(APIGatewayV2HTTPEvent event) {
    APIGatewayV2HTTPResponse reply =
        handler.handleRequest(event, new Invocation(world.scheduler()));
    // An export holds all that the plane does.
    if (!String.valueOf(event.getRawPath()).matches("/v1/plane/halts/\\w+/(items|secret-values)")) {
      world.checkText("a reply", reply.getBody());
    }
    return new Reply(
        reply.getStatusCode(), reply.getHeaders(), Json.read(reply.getBody(), JsonNode.class));
  }

  public Reply get(String pathAndQuery) {
    return call("GET", pathAndQuery, Map.of(), "");
  }

  public Reply post(String path, String body) {
    return call("POST", path, Map.of(), body);
  }

  /** Makes a request as the CLI would: again and again, until it gets a final answer. */
  public void persist(String what, Supplier<Reply> request, Consumer<Reply> answered) {
    persist(what, request, answered, CLIENT_ATTEMPTS);
  }

  private void persist(
      String what, Supplier<Reply> request, Consumer<Reply> answered, int attempts) {
    Violation.unless(attempts > 0, () -> what + " never got an answer");
    Runnable again =
        () ->
            world
                .scheduler()
                .after(Duration.ofSeconds(5), () -> persist(what, request, answered, attempts - 1));
    world.spawn(
        "api",
        () -> {
          Reply reply = request.get();
          world
              .trace()
              .add("client", what + " -> " + reply.status() + " " + reply.id() + reply.code());
          if (reply.status() == 503 || reply.status() == 429) {
            again.run();
          } else {
            answered.accept(reply);
          }
        },
        again);
  }
}
