package dev.baton.simulator.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.Outcomes;
import dev.baton.simulator.World;
import dev.baton.simulator.box.BoxEvent;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.box.SimulatedBox;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** One box, and ways to ask things of it. Each test ends by letting the world come to rest. */
abstract class BundleFixture {
  BundleWorld bundles;
  World world;
  Fleet fleet;
  SimulatedBox edge;

  @BeforeEach
  void open() {
    open(store -> store);
  }

  void open(UnaryOperator<Store> sabotage) {
    if (bundles != null) {
      bundles.close();
    }
    bundles = new BundleWorld(1, sabotage);
    world = bundles.world();
    fleet = bundles.fleet();
    edge = bundles.addBox(Bundles.EDGE);
  }

  @AfterEach
  void rest() {
    try (BundleWorld closing = bundles) {
      closing.world().runToRest();
    }
  }

  JsonNode apply(ObjectNode request) {
    return bundles.run(Bundles.EDGE, "applies", request);
  }

  JsonNode retire(ObjectNode request) {
    return bundles.run(Bundles.EDGE, "retirements", request);
  }

  JsonNode prove(ObjectNode request) {
    return bundles.run(Bundles.EDGE, "proofs", request);
  }

  Api.Reply start(String route, ObjectNode request) {
    Api.Reply reply = bundles.request(Bundles.EDGE, route, request);
    assertThat(reply.status()).as(reply.body().toString()).isEqualTo(202);
    return reply;
  }

  void runToTask(Api.Reply started, String step) {
    Outcomes.runToTask(fleet, started, step);
  }

  JsonNode plan(ObjectNode request) {
    Api.Reply started = start("plans", request);
    succeeded(fleet.follow(started));
    return world.api().get("/v1/plans/" + started.id()).body();
  }

  static List<String> actions(JsonNode plan) {
    return plan.path("changes")
        .valueStream()
        .map(it -> it.path("action").asText() + " " + it.path("id").asText())
        .toList();
  }

  /** Returns the result. */
  JsonNode succeeded(JsonNode operation) {
    return Outcomes.succeeded(world, operation).path("result");
  }

  /** Returns the message. */
  String failed(JsonNode operation, String code) {
    return Outcomes.failed(world, operation, code).at("/error/message").asText();
  }

  /** Requires a refusal that changes nothing on the box, and returns its message. */
  String refused(String code, Supplier<JsonNode> request) {
    List<BoxEvent> before = edge.events();
    JsonNode reply = request.get();
    String message = failed(reply, code);
    assertThat(!reply.has("id") || reply.at("/result/refused").asBoolean())
        .as(reply.toString())
        .isTrue();
    assertThat(edge.events()).isEqualTo(before);
    return message;
  }

  List<String> owned(String bundle) {
    return world
        .api()
        .get("/v1/boxes/edge/bundles/" + bundle)
        .body()
        .path("resources")
        .valueStream()
        .map(it -> it.path("id").asText())
        .toList();
  }

  List<String> events(BoxEvent.What... sorts) {
    return edge.events().stream()
        .filter(it -> List.of(sorts).contains(it.what()))
        .map(BoxEvent::name)
        .toList();
  }

  /** The temporary and the permanent plane, both answering. */
  void twoPlanes() {
    succeeded(apply(Bundles.bootstrap()));
    succeeded(apply(Bundles.permanent()));
    bundles.planes().add(edge, "foundation/temp");
    bundles.planes().add(edge, "control/plane");
  }
}
