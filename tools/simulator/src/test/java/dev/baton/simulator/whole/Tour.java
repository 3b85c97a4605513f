package dev.baton.simulator.whole;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.simulator.Api;
import dev.baton.simulator.Outcomes;
import dev.baton.simulator.World;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.box.SimulatedBox;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.deploy.SimulatedFly;
import dev.baton.simulator.terraform.SimulatedFolder;
import dev.baton.simulator.terraform.SimulatedState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Has every route of the API accept a request, as operators, agents and runners would make it. Each
 * secret that it hands over holds {@link #CANARY}.
 */
final class Tour {
  static final String CANARY = "c4n4ry";

  private static final String INSTANCE =
      """
      {"name": "db", "command": ["/bin/db"], "env": {"MODE": "%s"}, "secrets": ["KEY"],
       "health": {"path": "/up", "timeout": "5s"}, "snapshotEvery": "off", "retain": "30m"}\
      """;
  private static final String PLANE =
      """
      {"id": "%s", "kind": "process", "command": ["/bin/plane"], "env": {"PORT": "%2$d"}, "secrets": ["KEY"],
       "health": {"http": "http://127.0.0.1:%2$d/up", "timeout": "5s"}}\
      """;
  private static final String STATE =
      "{\"id\": \"state\", \"kind\": \"directory\", \"path\": \"/srv/plane\"}";

  private final WholeWorld whole;
  private final World world;
  private final Fleet fleet;

  private final Consumer<World> onArrival;

  /** Tells of each world that it comes to, beginning with this one. */
  Tour(WholeWorld whole, Consumer<World> onArrival) {
    onArrival.accept(whole.world());
    this.onArrival = onArrival;
    this.whole = whole;
    this.world = whole.world();
    this.fleet = whole.fleet();
  }

  Tour in(WholeWorld other) {
    return new Tour(other, onArrival);
  }

  void take() {
    fleet.setSecret("default", "KEY", "app-" + CANARY);
    deploys();
    uncertainEffect();
    bundles();
    instances();
    runs();
    capacity();
    new AdminTour(this, whole).take();
  }

  private void deploys() {
    whole.deploys().push("shop:a", true, Duration.ZERO);
    whole.deploys().push("shop:b", true, Duration.ZERO);
    finish("POST /v1/deploys", Ask.of("shop:a", 1).body());
    ObjectNode second =
        Ask.of("shop:b", 1).with("requireApproval", true).with("keepOld", "5m").body();
    ask("POST /v1/apps/shop/observation");
    ask("POST /v1/deploys/plan", second);
    Api.Reply waiting = ask("POST /v1/deploys", second);
    fleet.follow(waiting);
    String operation = "/v1/operations/" + waiting.id();
    ask("POST " + operation + "/explanation");
    world.runFor(Duration.ofSeconds(2));
    get(
        operation + "/explanation",
        operation + "/events?after=1",
        "/v1/operations?app=shop&limit=1");
    fleet.follow(ask("POST " + operation + "/retry"));
    succeeds(ask("POST " + operation + "/approve"));
    get("/v1/apps", "/v1/apps/shop", "/v1/apps/shop/observation", "/v1/apps/shop/release");
    get("/v1/apps/shop/releases?limit=1");
    ask("POST /v1/apps/shop/rollbacks/plan", "to", 1);
    finish("POST /v1/apps/shop/rollbacks", "to", 1);
    Api.Reply unwanted = ask("POST /v1/deploys", second.put("count", 2));
    fleet.finish(ask("POST /v1/operations/" + unwanted.id() + "/abort"));
    ask("PUT /v1/apps/shop/freeze", "reason", "sale");
    get("/v1/apps/shop/freeze");
    ask("DELETE /v1/apps/shop/freeze");
  }

  /** Somebody deletes the machine on which a release command runs. */
  private void uncertainEffect() {
    SimulatedFly fly = whole.deploys().fly();
    String digest = whole.deploys().push("shop:c", true, Duration.ZERO);
    fly.hosts().setCommand(digest, Duration.ofMinutes(1), 0);
    Api.Reply started =
        ask("POST /v1/deploys", Ask.of("shop:c", 1).toml(Ask.WEB + Ask.MIGRATION).body());
    world.runUntil("the command", () -> fly.hosts().commandRuns(digest) == 1);
    String machine =
        "shop/machines/"
            + whole.deploys().machines().stream()
                .filter(it -> it.digest().equals(digest))
                .findFirst()
                .orElseThrow()
                .id();
    String lease = fly.asUser("GET", machine + "/lease", "", Map.of()).body();
    String nonce = Json.read(lease, JsonNode.class).at("/data/nonce").asText();
    fly.asUser("DELETE", machine + "?force=true", "", Map.of("fly-machine-lease-nonce", nonce));
    fleet.follow(started);
    get("/v1/operations/" + started.id() + "/explanation");
    finish(
        "POST /v1/operations/" + started.id() + "/resolve",
        "effect",
        "release-command",
        "as",
        "applied",
        "reason",
        "read the logs");
  }

  private void bundles() {
    whole.bundles().addBox("edge");
    ObjectNode first = bundle("base", STATE, PLANE.formatted("temp", 7000));
    get("/v1/plans/" + finish("POST /v1/boxes/edge/plans", first).path("id").asText());
    finish("POST /v1/boxes/edge/applies", first);
    finish("POST /v1/boxes/edge/applies", bundle("control", PLANE.formatted("plane", 7001)));
    ObjectNode retirement =
        bundle("base", STATE).put("id", "temp").put("successor", "control/plane");
    finish("POST /v1/boxes/edge/proofs", retirement);
    finish("POST /v1/boxes/edge/retirements", retirement);
    get("/v1/boxes/edge/bundles/base", "/v1/boxes/edge", "/v1/boxes");
  }

  private void instances() {
    SimulatedBox east = whole.moves().addBox("east", "ams", false);
    whole.moves().addBox("west", "ams", true);
    finish("POST /v1/instances", "instance", INSTANCE.formatted("a"), "box", "east");
    finish("PUT /v1/instances/db", "instance", INSTANCE.formatted("b"));
    String snapshot = finish("POST /v1/instances/db/snapshots").at("/result/snapshot").asText();
    finish("POST /v1/instances/db/restores", "snapshot", snapshot);
    finish("POST /v1/instances/db/moves", "to", "west", "maxPause", "20s");
    finish("POST /v1/boxes/west/drain", "to", List.of("east"));
    ask("DELETE /v1/boxes/west/drain");
    get("/v1/instances", "/v1/instances/db", "/v1/instances/db/snapshots");
    east.reboot(Duration.ZERO);
    world.runFor(Duration.ofMinutes(1));
    east.reboot(Duration.ZERO);
    east.stopAgent();
    whole.moves().fence(east);
    finish("POST /v1/instances/db/failovers", "to", "west", "acceptLoss", "1d");
    ask("DELETE /v1/boxes/east");
    finish("DELETE /v1/instances/db");
  }

  private void runs() {
    SimulatedState state = SimulatedState.of("one", 7, 3);
    SimulatedFolder folder = whole.runs().applied(state);
    carry(
        folder,
        "adoptions",
        folder.adoption().put("ttl", "1h").put("place", "dev").put("slot", "auto"));
    carry(folder, "updates", folder.update().put("check", false));
    JsonNode backend = ask("POST /v1/runs/lab/extensions", "by", "1h").body().path("backend");
    String lock = backend.path("lock").asText();
    SimulatedState applied = state.next(state.objects());
    ask("POST " + lock, "ID", "first", "Who", "dev@laptop");
    get(backend.path("state").asText(), "/v1/runs/lab");
    ask(
        "POST " + backend.path("state").asText() + "?ID=first",
        Json.read(applied.text(), ObjectNode.class));
    ask("DELETE " + lock, "ID", "first");
    ask("POST " + lock, "ID", "second");
    ask("POST /v1/runs/lab/unlock", "id", "second");
    SimulatedState pushed = applied.next(state.objects());
    carry(
        whole.runs().applied(pushed),
        "pushes",
        Json.object().set("state", Json.tree(pushed.describe())));
    get(
        "/v1/runs?app=default",
        "/v1/runs/lab/versions?limit=1",
        "/v1/runs/lab/state?version=1",
        "/v1/apps/default");
    finish("POST /v1/runs/lab/checks");
    finish("POST /v1/reaps", "dryRun", true);
    whole.runs().checker().condemn("lab");
    finish("POST /v1/runs/lab/downs", "place", "dev");
  }

  private void capacity() {
    Api.Reply queued = whole.capacity().request(CapacityWorld.ask("train"));
    world.runFor(Duration.ofSeconds(10));
    whole.capacity().google().freeCapacity();
    succeeds(queued);
    get("/v1/capacity", "/v1/capacity/train", "/v1/apps/default");
    finish("POST /v1/capacity-surveys", "project", "ml");
    succeeds(whole.capacity().release("train", "delete"));
  }

  private void carry(SimulatedFolder folder, String route, ObjectNode body) {
    List<JsonNode> ended = new ArrayList<>();
    folder.run("lab", route, body, ended::add);
    world.runUntil("the CLI ending", () -> !ended.isEmpty());
    succeeded(ended.get(0));
  }

  private static ObjectNode bundle(String name, String... resources) {
    return Json.object()
        .put(
            "bundle",
            "{\"name\": \"%s\", \"resources\": [%s]}".formatted(name, String.join(",", resources)));
  }

  void get(String... paths) {
    for (String path : paths) {
      accepted(path, world.api().get(path));
    }
  }

  /** Takes a method and a path, and then the body, or its names and values in turn. */
  Api.Reply ask(String route, Object... fields) {
    ObjectNode body = fields.length == 1 ? (ObjectNode) fields[0] : Json.object();
    for (int index = 1; index < fields.length; index += 2) {
      body.set((String) fields[index - 1], Json.tree(fields[index]));
    }
    String[] parts = route.split(" ");
    return accepted(route, fleet.request(parts[0], parts[1], body));
  }

  JsonNode finish(String route, Object... fields) {
    return succeeds(ask(route, fields));
  }

  private JsonNode succeeds(Api.Reply started) {
    return succeeded(fleet.finish(started));
  }

  private JsonNode succeeded(JsonNode operation) {
    return Outcomes.succeeded(world, operation);
  }

  private static Api.Reply accepted(String route, Api.Reply reply) {
    assertThat(reply.status()).as("%s: %s", route, reply.body()).isBetween(200, 299);
    return reply;
  }
}
