package dev.baton.simulator.move;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.Outcomes;
import dev.baton.simulator.World;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.box.SimulatedBox;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The instance "db" on the box east, the empty box west, the router edge, and an operator's
 * requests about them.
 */
class Stage implements AutoCloseable {
  static final String DB = "db";
  static final String QUIET = "\"snapshotEvery\": \"off\", \"retain\": \"30m\"";

  MoveWorld moves;
  World world;
  Fleet fleet;
  WriterChecker client;
  SimulatedBox east;
  SimulatedBox west;
  SimulatedBox edge;

  void open(long seed, UnaryOperator<Store> sabotage) {
    moves = new MoveWorld(seed, sabotage);
    world = moves.world();
    fleet = moves.fleet();
    client = moves.writers();
    east = moves.addBox("east", "ams", false);
    west = moves.addBox("west", "ams", false);
    edge = moves.addBox("edge", "fra", true);
  }

  @Override
  public void close() {
    moves.close();
  }

  static ObjectNode file(String name, String more) {
    return Json.object()
        .put(
            "instance",
            "{\"name\": \"%s\", \"command\": [\"/bin/db\"], \"health\": {\"path\": \"/up\", \"timeout\": \"5s\"}, %s}"
                .formatted(name, more));
  }

  static ObjectNode to(String box) {
    return Json.object().put("to", box);
  }

  JsonNode create(String name, String more) {
    return fleet.finish(
        fleet.request("POST", "/v1/instances", file(name, more).put("box", "east")));
  }

  JsonNode update(String more) {
    return fleet.follow(fleet.request("PUT", "/v1/instances/db", file(DB, more)));
  }

  JsonNode delete() {
    return fleet.finish(fleet.request("DELETE", "/v1/instances/db", Json.object()));
  }

  Api.Reply ask(String route, ObjectNode body) {
    return fleet.request("POST", "/v1/instances/db/" + route, body);
  }

  JsonNode run(String route, ObjectNode body) {
    return fleet.follow(ask(route, body));
  }

  JsonNode move(String box) {
    return run("moves", to(box));
  }

  JsonNode failover(String box) {
    return run("failovers", to(box).put("acceptLoss", "1d"));
  }

  String snapshot() {
    return succeeded(run("snapshots", Json.object())).path("snapshot").asText();
  }

  JsonNode show() {
    return world.api().get("/v1/instances/db").body();
  }

  List<String> snapshots() {
    return world
        .api()
        .get("/v1/instances/db/snapshots")
        .body()
        .path("snapshots")
        .valueStream()
        .map(it -> it.path("id").asText())
        .toList();
  }

  void write(int count) {
    IntStream.range(0, count).forEach(unused -> assertThat(client.write(DB)).isTrue());
  }

  void runToTask(Api.Reply started, String step) {
    Outcomes.runToTask(fleet, started, step);
  }

  JsonNode succeeded(JsonNode operation) {
    return Outcomes.succeeded(world, operation).path("result");
  }

  String failed(JsonNode operation, String code) {
    return Outcomes.failed(world, operation, code).at("/error/message").asText();
  }

  /**
   * It runs there with every acknowledged write, and the claim, the record and the router agree.
   */
  void servesOn(SimulatedBox box) {
    JsonNode shown = show();
    world.explained(
        () -> {
          assertThat(shown.path("box").asText() + " " + shown.path("state").asText())
              .as(shown.toString())
              .isEqualTo(box.name() + " serving");
          assertThat(box.instances().generation(DB)).isEqualTo(shown.path("generation").asLong());
          assertThat(box.instances().data(DB)).isEqualTo(client.acknowledged(DB));
          assertThat(edge.router().servers(DB))
              .containsExactly(box.name() + ":" + box.instances().port(DB).orElseThrow())
              .containsExactly(shown.path("address").asText());
        });
  }

  /** Powers a box off, and says so. */
  void kill(SimulatedBox box) {
    box.reboot(Duration.ZERO);
    box.stopAgent();
    moves.fence(box);
  }
}
