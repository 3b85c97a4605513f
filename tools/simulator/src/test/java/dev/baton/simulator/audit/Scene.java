package dev.baton.simulator.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.terraform.SimulatedFolder;
import dev.baton.simulator.terraform.SimulatedState;
import dev.baton.simulator.whole.WholeWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A world with every kind, and what an operator does in it. */
final class Scene implements AutoCloseable {
  final WholeWorld whole;
  final World world;
  final Fleet fleet;

  Scene() {
    this(UnaryOperator.identity());
  }

  Scene(UnaryOperator<Store> sabotage) {
    whole = WholeWorld.seeded(1, sabotage);
    world = whole.world();
    fleet = whole.fleet();
    whole.deploys().push("shop:a", true, Duration.ofSeconds(1));
    whole.deploys().push("shop:b", true, Duration.ofSeconds(1));
  }

  static ObjectNode with(String... pairs) {
    ObjectNode body = Json.object();
    for (int index = 0; index < pairs.length; index += 2) {
      body.put(pairs[index], pairs[index + 1]);
    }
    return body;
  }

  static ObjectNode instance(String name, String snapshotEvery) {
    String file =
        "{\"name\": \"%s\", \"command\": [\"/bin/db\"], \"snapshotEvery\": \"%s\", \"retain\":"
            + " \"15m\"}";
    return with("instance", file.formatted(name, snapshotEvery));
  }

  /** Takes a method and a path below /v1. */
  Api.Reply ask(String route, JsonNode body) {
    String[] parts = route.split(" ");
    return fleet.request(parts[0], "/v1/" + parts[1], body);
  }

  /** The same for a request that must succeed, and so must its operation. */
  JsonNode make(String route, JsonNode body) {
    Api.Reply reply = ask(route, body);
    assertThat(reply.status()).as("%s: %s", route, reply.body()).isLessThan(300);
    JsonNode ended = fleet.finish(reply);
    assertThat(ended.has("error")).as("%s: %s", route, ended).isFalse();
    return ended;
  }

  String awaitingApproval() {
    return whole
        .deploys()
        .deploy(Ask.of("shop:a", 1).with("requireApproval", true))
        .path("id")
        .asText();
  }

  /** Returns the operation or the refusal. */
  JsonNode adopt(String name, String ttl) {
    List<JsonNode> ended = new ArrayList<>();
    SimulatedFolder folder = whole.runs().applied(SimulatedState.of(name, 7, 1));
    folder.run(name, "adoptions", folder.adoption().put("ttl", ttl), ended::add);
    world.runUntil("the adoption", () -> !ended.isEmpty());
    return ended.get(0);
  }

  JsonNode get(String path) {
    return world.api().get("/v1/" + path).body();
  }

  /** The first page, oldest first. */
  List<JsonNode> entries(String query) {
    Api.Reply page = world.api().get("/v1/audit?limit=100&" + query);
    assertThat(page.status()).as("%s", page.body()).isEqualTo(200);
    List<JsonNode> entries = new ArrayList<>();
    page.body().path("entries").forEach(entry -> entries.add(0, entry));
    return entries;
  }

  /** Each entry as its actor, action and subject. */
  List<String> told(String query) {
    return entries(query).stream()
        .map(
            it ->
                String.join(
                    " ",
                    it.path("actor").asText(),
                    it.path("action").asText(),
                    it.path("subject").asText()))
        .toList();
  }

  @Override
  public void close() {
    whole.close();
  }
}
