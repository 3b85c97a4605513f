package dev.baton.simulator.whole;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.JsonLog;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Api;
import dev.baton.simulator.ApiDescription;
import dev.baton.simulator.Call;
import dev.baton.simulator.Checker;
import dev.baton.simulator.Fault;
import dev.baton.simulator.World;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.deploy.SimulatedFly;
import dev.baton.simulator.terraform.SimulatedState;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Secrets go in by every door, and are looked for in each item, message, line of Lambda's log and
 * reply. Only a reply that hands one to its rightful user may hold it.
 */
class CanaryTest {
  private static final String CANARY = Tour.CANARY;
  private static final Set<String> HANDS_OVER =
      Set.of(
          "GET /v1/agent/tasks/{id}",
          "POST /v1/runner/begin",
          "POST /v1/plane/halts/{halt}/secret-values",
          "GET /v1/runs/{name}/backends/{id}/state");

  private final WholeWorld whole = WholeWorld.seeded(1);
  private final World world = whole.world();
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private final Set<String> secrets =
      new TreeSet<>(
          Set.of(CANARY, SimulatedState.PASSWORD, SimulatedFly.TOKEN, "simulated-google-token"));
  private final Map<String, String> leaks = new TreeMap<>();
  private final Set<String> handedOver = new TreeSet<>();

  @BeforeEach
  void listen() {
    listenTo(world);
  }

  private void listenTo(World world) {
    world.copyLogTo(new JsonLog(new PrintStream(log, true, UTF_8), world.scheduler(), "Baton"));
    world.api().watch(this::exchange);
    world.add(
        new Checker() {
          @Override
          public void wrote(String actor, Item before, Item after) {
            search("the item " + after.key(), after.key() + after.body());
          }

          @Override
          public void said(String where, String text) {
            if (!where.equals("a reply")) {
              search(where, text);
            }
          }
        });
  }

  @AfterEach
  void close() {
    whole.close();
  }

  @Test
  void noSecretShowsWhenEveryRouteIsUsed() {
    new Tour(whole, this::listenTo).take();

    assertNoLeak();
    assertThat(handedOver)
        .contains("GET /v1/agent/tasks/{id}", "GET /v1/runs/{name}/backends/{id}/state");
    assertThat(secrets).as("with the tokens of people, boxes and runners").hasSizeGreaterThan(10);
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 401, 403, 422, 500})
  void aProviderThatQuotesItsCredentialIsNotQuoted(int status) {
    whole.deploys().push("shop:a", true, Duration.ZERO);
    world
        .faults()
        .always(
            call -> call.actor().startsWith("deploy") && call.port() == Call.Port.PROVIDER,
            new Fault.Answer(
                status, "{\"error\":\"refused: Bearer " + SimulatedFly.TOKEN + "\"}", false));
    world
        .faults()
        .always(
            call -> call.actor().startsWith("capacity") && call.port() == Call.Port.PROVIDER,
            new Fault.Answer(
                status,
                "{\"error\":{\"message\":\"refused: Bearer simulated-google-token\"}}",
                false));

    List<Api.Reply> started =
        List.of(
            whole.fleet().request("POST", "/v1/deploys", Ask.of("shop:a", 1).body()),
            whole.capacity().request(CapacityWorld.ask("train")));
    world.runFor(Duration.ofMinutes(10));
    for (Api.Reply operation : started) {
      world.api().post("/v1/operations/" + operation.id() + "/explanation", "");
      world.runFor(Duration.ofSeconds(5));
      world.api().get("/v1/operations/" + operation.id() + "/explanation");
    }
    world.api().get("/v1/attention");

    assertThat(world.faults().injected()).isGreaterThan(1);
    assertNoLeak();
  }

  static Stream<Arguments> mistakes() {
    String secret = "/v1/apps/shop/secrets/KEY";
    return Stream.of(
        arguments("PUT", secret + "=" + CANARY, "{\"value\":\"a\"}"),
        arguments("PUT", secret + "/" + CANARY, ""),
        arguments("POST", secret + "=" + CANARY, ""),
        arguments("PUT", secret + "?value=" + CANARY, "{}"),
        arguments("PUT", "/v1/credentials/" + CANARY, "{}"),
        arguments("PUT", "/v1/credentials/fly/" + CANARY, ""),
        arguments("DELETE", "/v1/tokens/baton.ci." + CANARY, ""),
        arguments("DELETE", "/v1/webhooks/" + CANARY, ""),
        arguments("DELETE", "/v1/webhooks/https://hooks.example.com/" + CANARY, ""),
        arguments("PUT", secret, CANARY),
        arguments("PUT", secret, "{\"value\":\"a\",\"" + CANARY + "\":\"\"}"),
        arguments("PUT", "/v1/credentials/fly", "{\"value\":\"" + CANARY + " é\"}"),
        arguments("PUT", "/v1/credentials/google", "{\"private_key\":\"" + CANARY + "\"}"),
        arguments("PUT", "/v1/credentials/google", "{\"value\":\"{" + CANARY + "}\"}"),
        arguments(
            "PUT",
            "/v1/credentials/google",
            Json.write(Map.of("value", Json.write(Map.of("type", CANARY))))),
        arguments("PUT", secret, "{\"value\":" + CANARY + "}"),
        arguments("PUT", secret, "{\"value\":\"" + CANARY),
        arguments("PUT", secret, "{\"value\":[\"" + CANARY + "\"]}"),
        arguments("PUT", secret, "{\"" + CANARY + "\":\"\"}"),
        arguments("PUT", secret, "{\"value\":\"" + CANARY + "\\u0000\"}"),
        arguments("PUT", secret, "{\"value\":\"" + CANARY.repeat(1000) + "\"}"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aSecretThatIsSentWronglyIsRefusedWithoutBeingQuoted(
      String method, String path, String body) {
    assertThat(world.api().call(method, path, Map.of(), body).status()).isBetween(400, 499);

    assertNoLeak();
  }

  @Test
  void aSecretInAPathIsNotLoggedWhenTheTableIsDown() {
    world.faults().always(call -> call.by("api"), Fault.Simple.FAIL);
    String path = "/v1/apps/shop/secrets/KEY=" + CANARY;
    world.spawn("api", () -> world.api().call("PUT", path, Map.of(), ""), () -> {});
    world.runFor(Duration.ofSeconds(1));

    assertThat(log.toString(UTF_8)).contains("PUT /v1/apps/shop/secrets/");
    assertNoLeak();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Bearer ", "Basic ", "Token ", "", "Bearer box.east.", "Bearer job."})
  void aWrongTokenIsNotQuoted(String scheme) {
    var header = Map.of("authorization", scheme + CANARY);
    assertThat(world.api().call("POST", "/v1/deploys", header, "").status()).isEqualTo(401);

    assertNoLeak();
  }

  @Test
  void aSecretThatIsGivenAsAReasonIsFoundInEachPlaceThatItReaches() {
    whole.fleet().request("PUT", "/v1/apps/shop/freeze", Json.object().put("reason", CANARY));
    world.platform().log().event("frozen", () -> Map.of("reason", CANARY));

    assertThatThrownBy(this::assertNoLeak)
        .hasMessageContainingAll("the item admission/shop", "the reply to PUT", "Lambda's log");
  }

  private void assertNoLeak() {
    log.toString(UTF_8).lines().forEach(line -> search("Lambda's log", line));
    world.store().items().forEach(item -> search("the item " + item.key(), item.body()));
    assertThat(leaks).isEmpty();
  }

  /** Each token that is used or made becomes a secret to look for. */
  private Consumer<Api.Reply> exchange(APIGatewayV2HTTPEvent request) {
    String route =
        Api.description()
            .find(request)
            .map(ApiDescription.Described::name)
            .orElse("an unknown route");
    learn(request.getHeaders().get("authorization"));
    return reply -> {
      if (reply.status() == 200 && HANDS_OVER.contains(route)) {
        secrets.stream()
            .filter(reply.body().toString()::contains)
            .forEach(found -> handedOver.add(route));
        return;
      }
      search("the reply to " + route, reply.headers() + reply.body().toString());
      Stream.of("token", "joinToken", "secret")
          .map(reply.body()::path)
          .filter(JsonNode::isTextual)
          .forEach(made -> learn(made.asText()));
    };
  }

  /** The end of a token is its random part. */
  private void learn(String token) {
    if (token.length() > 20) {
      secrets.add(token.substring(token.length() - 20));
    }
  }

  private void search(String where, String text) {
    if (secrets.stream().anyMatch(text::contains)) {
      leaks.putIfAbsent(where, text);
    }
  }
}
