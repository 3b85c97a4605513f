package dev.baton.simulator.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.whole.WholeWorld;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** Every kind and the notifier in one world, with ways to give them cause. */
class Stage implements AutoCloseable {
  static final String SECRET_PATH = "/services/T0/B0/hush-hush";

  final WholeWorld whole = WholeWorld.seeded(1);
  final World world = whole.world();
  final Fleet fleet = whole.fleet();
  final NotifyWorld notifier = new NotifyWorld(world);

  @AfterEach
  @Override
  public void close() {
    whole.close();
  }

  void minutes(int minutes) {
    world.runFor(Duration.ofMinutes(minutes));
  }

  /** Takes a method and a path, and then the body's names and values in turn. */
  Api.Reply ask(String route, Object... fields) {
    ObjectNode body = Json.object();
    for (int index = 1; index < fields.length; index += 2) {
      body.set((String) fields[index - 1], Json.tree(fields[index]));
    }
    String[] parts = route.split(" ");
    return fleet.request(parts[0], parts[1], body);
  }

  /** Calls with a new token of one scope. */
  Api.Reply as(String scope, String method, String path, String body) {
    String name = "t" + world.random().nextInt(1_000_000);
    String token =
        ask("POST /v1/tokens", "name", name, "scopes", List.of(scope))
            .body()
            .path("token")
            .asText();
    return world.api().call(method, path, Map.of("authorization", "Bearer " + token), body);
  }

  Api.Reply add(String host, Object... fields) {
    Object[] all = new Object[fields.length + 2];
    all[0] = "url";
    all[1] = "https://" + host + SECRET_PATH;
    System.arraycopy(fields, 0, all, 2, fields.length);
    return ask("POST /v1/webhooks", all);
  }

  String hook(String host, Object... fields) {
    Api.Reply added = add(host, fields);
    assertThat(added.status()).as("%s", added.body()).isEqualTo(201);
    return added.id();
  }

  JsonNode show(String hook) {
    return world.api().get("/v1/webhooks/" + hook).body();
  }

  /** A deploy of an image that does not exist. */
  String failDeploy() {
    JsonNode ended = whole.deploys().deploy(Ask.of("shop:none", 1));
    assertThat(ended.path("state").asText()).isEqualTo("failed");
    return ended.path("id").asText();
  }

  String awaitApproval() {
    whole.deploys().push("shop:a", true, Duration.ZERO);
    Ask ask = Ask.of("shop:a", 1).with("requireApproval", true).with("approvalTimeout", "5h");
    return whole.deploys().deploy(ask).path("id").asText();
  }

  void grant(String name) {
    Api.Reply queued = whole.capacity().request(CapacityWorld.ask(name));
    world.runUntil(
        name + " being queued",
        () -> whole.capacity().requests().stream().anyMatch(it -> it.state.equals("ACCEPTED")));
    whole.capacity().google().freeCapacity();
    assertThat(fleet.finish(queued).path("state").asText()).isEqualTo("succeeded");
  }

  JsonNode attention() {
    Api.Reply reply = world.api().get("/v1/attention");
    assertThat(reply.status()).as("%s", reply.body()).isEqualTo(200);
    return reply.body();
  }

  List<String> types() {
    return texts(attention().path("attention"), "type");
  }

  JsonNode concern(String type) {
    List<JsonNode> found =
        attention()
            .path("attention")
            .valueStream()
            .filter(it -> it.path("type").asText().equals(type))
            .toList();
    assertThat(found).as("%s among %s", type, attention()).hasSize(1);
    return found.get(0);
  }

  List<String> sentTo(String host) {
    return notifier.received().stream()
        .filter(it -> it.target().host().equals(host))
        .map(NotifyWorld.Received::type)
        .toList();
  }

  List<Item> items(String partition) {
    return world.store().list(partition, Store.Order.ASCENDING, null, 10_000);
  }

  static List<String> texts(JsonNode list, String field) {
    return list.valueStream().map(it -> it.path(field).asText()).toList();
  }
}
