package dev.baton.simulator.lasting;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Api;
import dev.baton.simulator.Outcomes;
import dev.baton.simulator.World;
import dev.baton.simulator.box.SimulatedBox;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.terraform.SimulatedFolder;
import dev.baton.simulator.terraform.SimulatedState;
import dev.baton.simulator.whole.WholeWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A world of all five kinds, what an operator does in it, and what has come of that. */
final class Estate implements AutoCloseable {
  /** The box for bundles. The others are for instances. */
  static final String EDGE = "edge";

  final WholeWorld whole;
  final World world;
  final Map<String, SimulatedBox> boxes = new TreeMap<>();
  private final Map<String, String> imagesByDigest = new TreeMap<>();

  Estate(long seed) {
    this(WholeWorld.seeded(seed));
  }

  Estate(WholeWorld whole) {
    this.whole = whole;
    this.world = whole.world();
    for (String image : List.of("shop:a", "shop:b")) {
      imagesByDigest.put(whole.deploys().push(image, true, Duration.ofSeconds(2)), image);
    }
  }

  /** Files whose inventory is too long to be kept inline. */
  static ObjectNode bundle(int from, int to) {
    String files =
        IntStream.rangeClosed(from, to)
            .mapToObj(
                n ->
                    "{\"id\": \"f%d\", \"kind\": \"file\", \"path\": \"/etc/f%d\", \"content\": \"%d\"}"
                        .formatted(n, n, n))
            .collect(Collectors.joining(","));
    String cache = "{\"id\": \"cache\", \"kind\": \"process\", \"command\": [\"/bin/cache\"]}";
    return Json.object()
        .put("bundle", "{\"name\": \"base\", \"resources\": [%s, %s]}".formatted(cache, files));
  }

  static ObjectNode with(String field, String value) {
    return Json.object().put(field, value);
  }

  void addEdge() {
    boxes.put(EDGE, whole.bundles().addBox(EDGE));
  }

  /** The instance "db" on east, with three writes, and the empty box west, which routes. */
  void addInstance() {
    boxes.put("east", whole.moves().addBox("east", "ams", false));
    boxes.put("west", whole.moves().addBox("west", "ams", true));
    String file =
        "{\"name\": \"db\", \"command\": [\"/bin/db\"], \"snapshotEvery\": \"off\", \"retain\":"
            + " \"30m\"}";
    succeed(post("/v1/instances", with("instance", file).put("box", "east")));
    IntStream.range(0, 3).forEach(n -> assertThat(whole.moves().writers().write("db")).isTrue());
  }

  /** Adopts three objects under a lineage of the run's name. */
  void adopt(String run, ObjectNode options) {
    SimulatedFolder folder = whole.runs().applied(SimulatedState.of(run, 7, 3));
    List<JsonNode> ended = new ArrayList<>();
    folder.run(run, "adoptions", folder.adoption().setAll(options), ended::add);
    world.runUntil("an adoption", () -> !ended.isEmpty());
    assertThat(ended.get(0).path("state").asText()).as("%s", ended).isEqualTo("succeeded");
  }

  Api.Reply down(String run) {
    whole.runs().checker().condemn(run);
    return post("/v1/runs/" + run + "/downs", Json.object());
  }

  Api.Reply post(String path, JsonNode body) {
    return whole.fleet().request("POST", path, body);
  }

  /** One call, at once, under a key of the test's. */
  Api.Reply post(String path, JsonNode body, String key) {
    return world.api().call("POST", path, Map.of("idempotency-key", key), body.toString());
  }

  Api.Reply get(String path) {
    return world.api().get(path);
  }

  JsonNode succeed(Api.Reply started) {
    return Outcomes.succeeded(world, whole.fleet().finish(started));
  }

  /** Repeats a request about the plane as a whole, as the CLI does, until it has that state. */
  void planeUntil(String verb, String state) {
    for (int tries = 0; tries < 30; tries++) {
      if (post("/v1/plane/" + verb, Json.object()).body().path("state").asText().equals(state)) {
        return;
      }
      world.runFor(Duration.ofSeconds(5));
    }
    throw new AssertionError("the plane is not " + state);
  }

  List<Item> items(String partitionPrefix) {
    return world.store().items().stream()
        .filter(item -> item.key().partition().startsWith(partitionPrefix))
        .toList();
  }

  List<Run> inFlight() {
    return items(Claim.PARTITION_PREFIX).stream()
        .flatMap(item -> Json.read(item.body(), Claim.class).unfinished().stream())
        .toList();
  }

  /** How those operations ended, and what there is at the providers and on the boxes. */
  List<String> summary(List<String> operations) {
    List<String> lines = new ArrayList<>();
    for (String id : operations) {
      JsonNode it = get("/v1/operations/" + id).body();
      lines.add(
          !it.has("kind")
              ? it.at("/error/code").asText()
              : "%s of %s: %s %s"
                  .formatted(
                      it.path("kind").asText(),
                      it.path("resource").asText(),
                      it.path("state").asText(),
                      it.at("/error/code").asText())
                  .strip());
    }
    lines.add(
        "machines of %s: %s"
            .formatted(
                Ask.APP,
                whole.deploys().machines().stream()
                    .map(it -> imagesByDigest.get(it.image().digest()) + " " + it.state())
                    .sorted()
                    .toList()));
    List<String> regions =
        whole.deploys().machines().stream().map(it -> it.region()).distinct().sorted().toList();
    if (regions.size() > 1) {
      lines.add("their regions: " + regions);
    }
    boxes.forEach(
        (name, box) ->
            lines.add(
                "%s: files %s, running %s, data %s, routes to %s"
                    .formatted(
                        name,
                        box.files().paths(),
                        box.workloads().all().stream().map(it -> it.label()).sorted().toList(),
                        box.instances().data("db"),
                        box.router().servers("db").stream().map(it -> it.split(":")[0]).toList())));
    lines.add("objects of runs: " + whole.runs().cloud().objects());
    lines.add("VMs: " + whole.capacity().vms().size());
    return lines;
  }

  @Override
  public void close() {
    whole.close();
  }
}
