package dev.baton.acceptance.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPResponse;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.baton.acceptance.support.AwsServer;
import dev.baton.acceptance.support.Dynalite;
import dev.baton.acceptance.support.ElasticMq;
import dev.baton.acceptance.support.Relay;
import dev.baton.acceptance.support.ScriptedServer;
import dev.baton.api.ApiHandler;
import dev.baton.capacity.CapacityHandler;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.capacity.google.GoogleTransport;
import dev.baton.local.aws.AwsResources;
import dev.baton.local.blob.FileBlobs;
import dev.baton.local.directory.FileSecretStore;
import dev.baton.local.lambda.QueueTrigger;
import dev.baton.local.queue.SqsInbox;
import dev.baton.reaper.ReaperHandler;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.aws.DynamoStore;
import dev.baton.shared.aws.SqsQueue;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.lambda.Invocation;
import dev.baton.shared.state.Order;
import dev.baton.standin.gce.ComputeApi;
import dev.baton.standin.gce.ComputeModel;
import dev.baton.standin.gce.ComputeState;
import dev.baton.standin.model.Request;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A request for capacity on the SDK adapters, while the table and the queue turn calls down as the
 * real services do. The functions' clock is the test's, so a minute's outage takes no minute.
 */
class SdkOutageTest {
  private static final String TOKEN = "the-admin-token";
  private static final String OPERATION = "/v1/operations/" + Order.idFor("k");
  private static final String ASK =
      """
      {"name": "train", "project": "ml", "zone": "us-east4-a", "mig": "gpus", "vms": 2, "runFor": "8h"}\
      """;
  private static final HttpHandler CUT = HttpExchange::close;

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final List<String> log = new ArrayList<>();
  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private final InstantSource clock = () -> now;
  private final ComputeModel google = new ComputeModel(new ComputeState(), clock, new Random(1));
  private Valve table;
  private Valve queue;
  private ApiHandler api;
  private ReaperHandler reaper;
  private QueueTrigger worker;

  /** A relay that can be told to answer by itself. */
  private static final class Valve implements HttpHandler {
    final Relay relay;
    volatile HttpHandler instead;

    Valve(AwsServer server) {
      relay = new Relay(server);
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
      HttpHandler chosen = instead;
      (chosen == null ? relay : chosen).handle(exchange);
    }
  }

  @BeforeEach
  void start(@TempDir Path dir) throws IOException {
    AwsServer dynalite = closeLater(Dynalite.start());
    AwsServer elasticMq = closeLater(ElasticMq.start());
    AwsResources.ensureTable(closeLater(dynalite.clients().dynamo()), "baton");
    var polls = closeLater(elasticMq.clients().sqsForLongPolls());
    String url = AwsResources.ensureQueue(polls, "capacity");
    table = new Valve(dynalite);
    queue = new Valve(elasticMq);
    var dynamo = closeLater(closeLater(new ScriptedServer(table)).clients().dynamo());
    var sqs = closeLater(closeLater(new ScriptedServer(queue)).clients().sqs());
    Log logged = (level, message) -> log.add(level + " " + message);
    Platform platform =
        new Platform(
            new DynamoStore(dynamo, "baton"),
            Map.of("capacity", new SqsQueue(sqs, url)),
            clock,
            new Random(1),
            logged);
    var blobs = new FileBlobs(dir.resolve("blobs"), URI.create("unused:/"), TOKEN, clock);
    api = new ApiHandler(platform, Hashes.sha256(TOKEN), new FileSecretStore(dir), blobs);
    reaper = new ReaperHandler(platform);
    var handler = new CapacityHandler(platform, Workers.ANONYMOUS, googleAccess());
    worker = new QueueTrigger(new SqsInbox(polls, url), handler, clock, logged);
  }

  @AfterEach
  void stop() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }

  @Test
  void throttlingAndAnOutageOfEitherLoseNothing() throws Exception {
    table.instead = throttling("com.amazonaws.dynamodb.v20120810#ThrottlingException");
    assertThat(call("POST", "/v1/capacity", ASK).getStatusCode()).isEqualTo(503);
    table.instead = null;
    queue.instead = throttling("com.amazonaws.sqs#RequestThrottled");
    assertThat(call("POST", "/v1/capacity", ASK).getStatusCode()).isEqualTo(202);

    queue.instead = CUT;
    now = now.plusSeconds(60);
    sweep();
    queue.instead = null;
    sweep();
    for (int step = 0; step < 10 && google.state().requests.isEmpty(); step++) {
      worker.run();
    }
    assertThat(google.state().requests).hasSize(1);
    now = now.plusSeconds(20);
    sweep();

    table.instead = CUT;
    worker.run();
    assertThat(call("GET", OPERATION, "").getStatusCode()).isEqualTo(503);
    now = now.plusSeconds(60);
    table.instead = null;
    sweep();
    table.instead =
        throttling("com.amazonaws.dynamodb.v20120810#ProvisionedThroughputExceededException");
    worker.run();
    table.instead = null;
    for (int round = 0; round < 30 && !get(OPERATION).has("endedAt"); round++) {
      now = now.plusSeconds(20);
      sweep();
      worker.run();
    }

    assertThat(get(OPERATION).path("state").asText()).isEqualTo("succeeded");
    assertThat(google.state().requests).hasSize(1);
    assertThat(google.state().instances).hasSize(2);
    List<Integer> sequences =
        get(OPERATION + "/events").findValues("sequence").stream().map(JsonNode::asInt).toList();
    assertThat(sequences).isEqualTo(IntStream.rangeClosed(1, sequences.size()).boxed().toList());
    assertThat(log).noneMatch(line -> line.startsWith("ERROR"));
    assertThat(String.join("\n", log))
        .contains(
            "ThrottlingException", "RequestThrottled", "ProvisionedThroughputExceededException");
  }

  private static HttpHandler throttling(String type) {
    String code = type.substring(type.indexOf('#') + 1);
    return exchange -> {
      if (type.contains("sqs")) {
        exchange.getResponseHeaders().set("x-amzn-query-error", code + ";Sender");
      }
      exchange.getRequestBody().readAllBytes();
      ScriptedServer.reply(
          exchange, 400, Json.object().put("__type", type).put("message", code).toString());
    };
  }

  private GoogleAccess googleAccess() {
    google.habits().anyGroup = true;
    google.habits().grantAfter = Duration.ofSeconds(30);
    ComputeApi compute = new ComputeApi(google, TOKEN);
    GoogleTransport transport =
        (call, timeout) -> {
          String target = call.url().getRawSchemeSpecificPart();
          var reply =
              compute.handle(new Request(call.method(), target, call.headers(), call.body()));
          return new GoogleTransport.Reply(reply.status(), reply.body());
        };
    return GoogleAccess.with(URI.create("stand-in:/compute/v1/"), transport, TOKEN, clock);
  }

  private void sweep() {
    reaper.handleRequest(Map.of(), new Invocation(clock));
  }

  private JsonNode get(String path) throws IOException {
    return Json.parse(call("GET", path, "").getBody());
  }

  private APIGatewayV2HTTPResponse call(String method, String path, String body) {
    var http = APIGatewayV2HTTPEvent.RequestContext.Http.builder().withMethod(method).build();
    return api.handleRequest(
        APIGatewayV2HTTPEvent.builder()
            .withRawPath(path)
            .withHeaders(Map.of("authorization", "Bearer " + TOKEN, "idempotency-key", "k"))
            .withBody(body)
            .withRequestContext(
                APIGatewayV2HTTPEvent.RequestContext.builder().withHttp(http).build())
            .build(),
        new Invocation(clock));
  }

  private <T extends AutoCloseable> T closeLater(T resource) {
    opened.push(resource);
    return resource;
  }
}
