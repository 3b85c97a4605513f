package dev.baton.simulator.whole;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPResponse;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.api.ApiHandler;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Log;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.lambda.Invocation;
import dev.baton.simulator.Api;
import dev.baton.simulator.ApiDescription;
import dev.baton.simulator.MemoryBlobs;
import dev.baton.simulator.MemorySecrets;
import dev.baton.simulator.MemoryStore;
import dev.baton.simulator.World;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every route accepts a request, and is then sent spoilt copies of it, each against the table as it
 * was just before. {@code -Dbaton.seed} chooses other copies, and {@code -Dbaton.seeds} how many.
 */
class EveryRouteTest {
  private static final long SEED = Long.getLong("baton.seed", 1);
  private static final int COPIES = Integer.getInteger("baton.seeds", 150);
  private static final Map<String, Moment> ACCEPTED = new TreeMap<>();

  /** What is read after a spoilt request has been accepted, in case it has stored something. */
  private static final List<String> OVERVIEWS =
      List.of(
          "/v1/apps",
          "/v1/operations?limit=1",
          "/v1/boxes",
          "/v1/instances",
          "/v1/runs",
          "/v1/attention",
          "/v1/audit?limit=2",
          "/v1/capacity");

  private static WholeWorld whole;

  /** A request, and the control plane that it met. */
  private record Moment(
      APIGatewayV2HTTPEvent request,
      MemoryStore store,
      MemoryBlobs blobs,
      MemorySecrets secrets,
      Instant time) {}

  @BeforeAll
  static void takeTheTour() {
    whole = WholeWorld.seeded(1);
    new Tour(whole, world -> world.api().watch(request -> remember(world, request))).take();
  }

  @AfterAll
  static void close() {
    whole.close();
  }

  static List<String> routes() {
    return Api.description().routes().stream().map(ApiDescription.Described::name).toList();
  }

  @Test
  void theDescriptionHasExactlyTheRoutesOfTheHandler() {
    ApiHandler handler =
        handler(ACCEPTED.get("GET /v1/apps"), new MemoryStore(), new ArrayList<>());

    assertThat(handler.endpoints())
        .map(Object::toString)
        .containsExactlyInAnyOrderElementsOf(routes());
    assertThat(Api.description().routes())
        .map(it -> it.operation().path("operationId").asText())
        .doesNotHaveDuplicates()
        .allMatch(id -> id.matches("[a-zA-Z]+"));
  }

  @Test
  void eachReferenceInTheDescriptionLeadsSomewhere() {
    JsonNode document = whole.world().api().get("/v1/openapi.json").body();

    assertThat(document.findValuesAsText("$ref"))
        .isNotEmpty()
        .allMatch(reference -> document.at(reference.substring(1)).isObject());
  }

  @Test
  void aReplyThatIsNotAsDescribedIsAViolation() {
    APIGatewayV2HTTPEvent request = Api.event("GET", "/v1/apps/shop/observation", Map.of(), "");
    ObjectNode good = Json.object().put("number", 1);
    Api.description().check(request, new Api.Reply(200, Map.of(), good));

    for (Api.Reply bad :
        List.of(
            new Api.Reply(200, Map.of(), Json.object()),
            new Api.Reply(200, Map.of(), good.deepCopy().put("more", 1)),
            new Api.Reply(200, Map.of(), good.deepCopy().put("number", "1")),
            new Api.Reply(201, Map.of(), good),
            new Api.Reply(404, Map.of(), good))) {
      assertThatThrownBy(() -> Api.description().check(request, bad))
          .hasMessageContaining("OpenAPI");
    }
  }

  @ParameterizedTest
  @MethodSource("routes")
  void noRequestGetsAnInternalErrorOrAStackTrace(String route) {
    Moment moment = ACCEPTED.get(route);
    assertThat(moment).as("a request in the tour that %s accepts", route).isNotNull();
    ApiDescription.Described described = Api.description().find(moment.request()).orElseThrow();
    Mutator mutator = new Mutator(new SplittableRandom(SEED ^ route.hashCode()));
    assertThat(send(moment, moment.store().copy(), moment.request()).getStatusCode())
        .isLessThan(300);

    for (int left = described.takes().isMissingNode() ? COPIES / 3 : COPIES; left > 0; left--) {
      APIGatewayV2HTTPEvent request = mutator.spoil(moment.request(), described);
      MemoryStore store = moment.store().copy();
      int status = send(moment, store, request).getStatusCode();
      if (status == 400 || status == 413) {
        assertThat(changed(moment.store(), store))
            .as(() -> "changed by " + shown(request))
            .isEmpty();
      } else if (status < 300 && !route.startsWith("GET")) {
        OVERVIEWS.forEach(path -> send(moment, store, Api.event("GET", path, Map.of(), "")));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aBodyOverTheStatedLimitIsRefused(String route) {
    Moment moment = ACCEPTED.get(route);
    assertThat(moment).as("a request in the tour that %s accepts", route).isNotNull();
    APIGatewayV2HTTPEvent good = moment.request();
    int limit =
        Api.description().find(good).orElseThrow().operation().path("x-max-body-bytes").asInt();
    var request =
        Api.event(route.split(" ")[0], good.getRawPath(), good.getHeaders(), " ".repeat(limit + 1));

    assertThat(send(moment, moment.store().copy(), request).getStatusCode()).isEqualTo(413);
  }

  private static Consumer<Api.Reply> remember(World world, APIGatewayV2HTTPEvent request) {
    String route = Api.description().find(request).orElseThrow().name();
    if (ACCEPTED.containsKey(route)) {
      return reply -> {};
    }
    MemoryBlobs blobs = new MemoryBlobs(world.wire());
    world.blobs().keys().forEach(key -> blobs.put(key, world.blobs().get(key).orElseThrow()));
    Moment moment =
        new Moment(
            request,
            world.store().copy(),
            blobs,
            world.secrets().copy(),
            world.scheduler().instant());
    return reply -> {
      if (reply.status() < 300) {
        ACCEPTED.putIfAbsent(route, moment);
      }
    };
  }

  private static APIGatewayV2HTTPResponse send(
      Moment moment, MemoryStore store, APIGatewayV2HTTPEvent request) {
    List<String> errors = new ArrayList<>();
    APIGatewayV2HTTPResponse reply =
        handler(moment, store, errors).handleRequest(request, new Invocation(moment::time));
    if (reply.getStatusCode() >= 500 || !errors.isEmpty() || isTrace(reply)) {
      throw new AssertionError("%s%ngot %s%n%s".formatted(shown(request), reply.getBody(), errors));
    }
    return reply;
  }

  private static boolean isTrace(APIGatewayV2HTTPResponse reply) {
    return reply.getStatusCode() >= 400
        && (reply.getBody().length() > 20_000
            || Stream.of("Exception", "dev.baton.", "java.", "com.fasterxml")
                .anyMatch(reply.getBody()::contains));
  }

  private static ApiHandler handler(Moment moment, MemoryStore store, List<String> errors) {
    Map<String, dev.baton.shared.queue.Queue> queues = new TreeMap<>();
    whole
        .world()
        .platform()
        .queues()
        .keySet()
        .forEach(name -> queues.put(name, (body, delay) -> {}));
    Log log =
        (level, message) -> {
          if (level != Log.Level.INFO) {
            errors.add(message);
          }
        };
    Platform platform = new Platform(store, queues, moment::time, new SplittableRandom(2), log);
    return new ApiHandler(
        platform, Hashes.sha256(Api.TOKEN), moment.secrets().copy(), moment.blobs());
  }

  private static List<String> changed(MemoryStore before, MemoryStore after) {
    return after.items().stream()
        .filter(item -> !before.get(item.key()).equals(Optional.of(item)))
        .map(item -> item.key().toString())
        .toList();
  }

  private static String shown(APIGatewayV2HTTPEvent request) {
    return Stream.of(
            request.getRawPath(),
            request.getRawQueryString(),
            request.getHeaders().toString(),
            request.getBody())
        .map(
            part ->
                Names.oneLine(
                    part.replaceAll("(.{1,5}?)\\1{30,400}", "$1$1…")
                        .replaceAll("(.{1,12}…)\\1{1,400}", "$1"),
                    1500))
        .collect(Collectors.joining("\n"));
  }
}
