package dev.baton.simulator.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.access.Verb;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.terraform.SimulatedFolder;
import dev.baton.simulator.terraform.SimulatedRunner;
import dev.baton.simulator.terraform.SimulatedState;
import dev.baton.simulator.whole.WholeWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A control plane in which the app {@code shop} has something of every kind, and there is a token
 * for every scope. It is built once, and tests act on copies of it.
 */
final class Tenancy {
  static final String BUNDLE =
      """
      {"name": "basis", "resources": [{"id": "conf", "kind": "file", "path": "/etc/conf", "content": "a"}]}\
      """;
  static final String INSTANCE =
      """
      {"name": "ledger", "command": ["/bin/db"], "snapshotEvery": "off", "retain": "1d"}\
      """;
  static final List<String> APPS = List.of("shop", "rival", "default", "*");

  private static Tenancy built;

  final World world;

  /** By scope, and under the names of the other sorts of token. */
  final Map<String, String> tokens = new HashMap<>();

  /** What {@link #fill} puts in place of {@code <name>}. */
  private final Map<String, String> values = new HashMap<>();

  private final WholeWorld whole = WholeWorld.seeded(1);
  private final Fleet fleet = whole.fleet();

  private Tenancy() {
    world = whole.world();
    try (whole) {
      mint();
      boxes();
      bundle();
      instances();
      runs();
      capacity();
      deploys();
      webhook();
      runner();
    }
  }

  /** Not in a static initialiser, for which the threads of the world would wait. */
  static synchronized Tenancy built() {
    if (built == null) {
      built = new Tenancy();
    }
    return built;
  }

  String fill(String text) {
    return Pattern.compile("<(\\w+)>")
        .matcher(text)
        .replaceAll(it -> Matcher.quoteReplacement(values.get(it.group(1))));
  }

  /** What the tokens of other apps must not be told, unless they said it themselves. */
  List<String> privateWords() {
    return Stream.of("shop", "basis", "ledger", "archive", "staging", "train", "<deploy>", "<plan>")
        .map(this::fill)
        .toList();
  }

  private void mint() {
    for (String app : APPS) {
      for (Verb verb : Verb.values()) {
        String scope = app + ":" + verb.word();
        tokens.put(scope, mint(scope.replace("*", "all").replace(':', '-'), scope, "1d"));
      }
    }
    tokens.put("expired", mint("expired", "*:admin", "1s"));
    tokens.put("revoked", mint("revoked", "*:admin", "1d"));
    done("DELETE", "/v1/tokens/revoked", Json.object());
  }

  private String mint(String name, String scope, String ttl) {
    ObjectNode body = Json.object().put("name", name).put("ttl", ttl);
    body.putArray("scopes").add(scope);
    return done("POST", "/v1/tokens", body).path("token").asText();
  }

  private void boxes() {
    whole.moves().addBox("east", "ams", false);
    whole.moves().addBox("west", "ams", true);
    whole.moves().addBox("north", "ams", false);
    whole.bundles().addBox("edge");
    values.put("drain", id(done("POST", "/v1/boxes/north/drain", Json.object())));
    tokens.put("joiner", fleet.invite("new", "ams"));
    String secret = "5".repeat(48);
    Api.Reply joined =
        world
            .api()
            .call(
                "POST",
                "/v1/agent/join",
                Map.of("authorization", "Bearer " + fleet.invite("spare", "ams")),
                Json.object().put("secretSha256", Hashes.sha256(secret)).toString());
    assertThat(joined.status()).isEqualTo(200);
    tokens.put("box", "box.spare." + secret);
  }

  private void bundle() {
    ObjectNode body = Json.object().put("app", "shop").put("bundle", BUNDLE);
    done("POST", "/v1/boxes/edge/applies", body);
    values.put("plan", id(done("POST", "/v1/boxes/edge/plans", body)));
    values.put("bundle", Json.write(BUNDLE));
  }

  private void instances() {
    for (String name : List.of("ledger", "archive")) {
      ObjectNode body = Json.object().put("instance", INSTANCE.replace("ledger", name));
      done("POST", "/v1/instances", body.put("app", "shop").put("box", "east"));
      done("POST", "/v1/instances/" + name + "/snapshots", Json.object());
    }
    done("DELETE", "/v1/instances/archive", Json.object());
    JsonNode snapshots = world.api().get("/v1/instances/ledger/snapshots").body();
    values.put("snapshot", snapshots.at("/snapshots/0/id").asText());
    values.put("instance", Json.write(INSTANCE));
  }

  private void runs() {
    SimulatedState state = SimulatedState.of("one", 7, 3);
    SimulatedFolder folder = whole.runs().applied(state);
    values.put("adoption", adopt("staging", folder));
    values.put("recipe", folder.update().path("recipe").toString());
    values.put("state", Json.write(state.describe()));
    values.put("stateText", state.text());
    values.put("reap", id(done("POST", "/v1/reaps", Json.object())));
  }

  private String adopt(String name, SimulatedFolder folder) {
    List<JsonNode> ended = new ArrayList<>();
    folder.run(
        name, "adoptions", folder.adoption().put("app", "shop").put("ttl", "1d"), ended::add);
    world.runUntil("the adoption", () -> !ended.isEmpty());
    assertThat(ended.get(0).path("state").asText()).isEqualTo("succeeded");
    return id(ended.get(0));
  }

  private void capacity() {
    ObjectNode ask = CapacityWorld.ask("train").put("app", "shop");
    assertThat(whole.capacity().request(ask).status()).isEqualTo(202);
    values.put("capacity", ask.toString());
    values.put(
        "survey", id(done("POST", "/v1/capacity-surveys", Json.object().put("project", "ml"))));
  }

  private void deploys() {
    for (String image : List.of("shop:a", "shop:b", "shop:c")) {
      whole.deploys().push(image, true, Duration.ofSeconds(1));
    }
    done("POST", "/v1/deploys", Ask.of("shop:a", 1).body());
    done("POST", "/v1/deploys", Ask.of("shop:b", 1).body());
    Ask held = Ask.of("shop:c", 1).with("requireApproval", true);
    values.put("deploy", id(whole.deploys().deploy(held)));
    values.put("ask", held.body().toString());
  }

  /** This world has no notifier and looks no name up, so nothing is sent. */
  private void webhook() {
    ObjectNode body = Json.object().put("app", "shop").put("url", "https://hooks.example/x");
    values.put("webhook", id(done("POST", "/v1/webhooks", body)));
  }

  /** Time stops while a runner is destroying a run, so that its token works. */
  private void runner() {
    adopt("staging-old", whole.runs().applied(SimulatedState.of("two", 1, 3)));
    List<SimulatedRunner> runners = whole.runs().launcher().runners();
    int earlier = runners.size();
    fleet.request("POST", "/v1/runs/staging-old/downs", Json.object());
    world.runUntil(
        "the runner beginning",
        () ->
            whole.runs().launcher().runners().stream()
                .skip(earlier)
                .anyMatch(it -> it.assignment().isPresent()));
    tokens.put("runner", whole.runs().launcher().runners().get(earlier).token());
  }

  private JsonNode done(String method, String path, JsonNode body) {
    Api.Reply reply = fleet.request(method, path, body);
    JsonNode result = fleet.finish(reply);
    assertThat(result.has("error")).as("%s %s: %s", method, path, result).isFalse();
    return result;
  }

  private static String id(JsonNode operation) {
    return operation.path("id").asText();
  }
}
