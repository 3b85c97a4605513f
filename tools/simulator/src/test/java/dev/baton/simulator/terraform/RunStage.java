package dev.baton.simulator.terraform;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.Outcomes;
import dev.baton.simulator.World;
import dev.baton.simulator.box.Fleet;
import dev.baton.terraform.contract.record.Deployments;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A world of runs, and what an operator does in it. */
class RunStage implements AutoCloseable {
  static final String LAB = "lab";

  RunWorld runs;
  World world;
  Fleet operator;
  Cloud cloud;

  void open(long seed, UnaryOperator<Store> sabotage) {
    runs = new RunWorld(seed, sabotage);
    world = runs.world();
    operator = new Fleet(world);
    cloud = runs.cloud();
  }

  /** A folder with three objects. */
  SimulatedFolder folder(String lineage) {
    return runs.applied(SimulatedState.of(lineage, 7, 3));
  }

  static ObjectNode with(String... pairs) {
    ObjectNode body = Json.object();
    for (int index = 0; index < pairs.length; index += 2) {
      body.put(pairs[index], pairs[index + 1]);
    }
    return body;
  }

  /** Starts the CLI. The list gets the operation or the refusal once it has ended. */
  List<JsonNode> startAdopting(String name, SimulatedFolder folder, ObjectNode options) {
    List<JsonNode> ended = new ArrayList<>();
    folder.run(name, "adoptions", folder.adoption().setAll(options), ended::add);
    return ended;
  }

  JsonNode await(List<JsonNode> ended) {
    world.runUntil("the CLI ending", () -> !ended.isEmpty());
    return ended.get(0);
  }

  JsonNode adopt(String name, SimulatedFolder folder, String... options) {
    return await(startAdopting(name, folder, with(options)));
  }

  void adopted(String... options) {
    succeeded(adopt(LAB, folder("one"), options));
  }

  JsonNode update(SimulatedFolder folder, boolean check) {
    List<JsonNode> ended = new ArrayList<>();
    folder.run(LAB, "updates", folder.update().put("check", check), ended::add);
    return await(ended);
  }

  Api.Reply ask(String route, ObjectNode body) {
    return operator.request("POST", "/v1/runs/" + LAB + "/" + route, body);
  }

  Api.Reply startDown() {
    runs.checker().condemn(LAB);
    return ask("downs", with());
  }

  JsonNode down() {
    return operator.follow(startDown());
  }

  Api.Reply signal(String operation, String signal) {
    return operator.request("POST", "/v1/operations/" + operation + "/" + signal, with());
  }

  JsonNode reap(boolean dryRun) {
    return operator.finish(operator.request("POST", "/v1/reaps", with().put("dryRun", dryRun)));
  }

  /** Asks for an extension, and has the checker hold Baton to its answer. */
  void extend(String by, Consumer<Api.Reply> answered) {
    operator.send(
        "POST",
        "/v1/runs/" + LAB + "/extensions",
        with("by", by),
        reply -> {
          if (reply.status() == 200) {
            runs.checker().promise(LAB, Instant.parse(reply.body().path("expiresAt").asText()));
          }
          answered.accept(reply);
        });
  }

  JsonNode show(String name) {
    return world.api().get("/v1/runs/" + name).body();
  }

  String status() {
    return new Deployments(world.platform()).find(LAB).map(it -> it.status().json()).orElse("none");
  }

  void runUntilStatus(String status) {
    world.runUntil(LAB + " being " + status, () -> status().equals(status));
  }

  void runUntilLeft(int objects) {
    world.runUntil(objects + " objects being left", () -> cloud.objects().size() == objects);
  }

  SimulatedRunner lastRunner() {
    List<SimulatedRunner> runners = runs.launcher().runners();
    return runners.get(runners.size() - 1);
  }

  Api.Reply backend(String method, String address, String query, String body) {
    String path = show(LAB).path("backend").path(address).asText();
    return world.api().call(method, path + query, Map.of(), body);
  }

  Api.Reply lock(String id) {
    return backend("POST", "lock", "", with("ID", id, "Who", "dev@laptop").toString());
  }

  String timeline(String operation) {
    return world.api().get("/v1/operations/" + operation + "/events").body().toString();
  }

  JsonNode succeeded(JsonNode operation) {
    return Outcomes.succeeded(world, operation).path("result");
  }

  /** Takes an operation or a refusal, and returns its message. */
  String failed(JsonNode failure, String code) {
    return Outcomes.failed(world, failure, code).at("/error/message").asText();
  }

  @Override
  public void close() {
    runs.close();
  }
}
