package dev.baton.simulator.plane;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.plane.Cargo;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Outcomes;
import dev.baton.simulator.World;
import dev.baton.simulator.box.BoxEvent;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.box.SimulatedBox;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.terraform.SimulatedFolder;
import dev.baton.simulator.terraform.SimulatedState;
import dev.baton.simulator.whole.WholeWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A plane with an instance, a bundle and a run, on three boxes. */
final class Estate implements AutoCloseable {
  final WholeWorld whole;
  final World world;
  final Fleet fleet;
  final Console console;
  final HaltChecker halts;
  final SimulatedBox east;
  final SimulatedBox west;
  final SimulatedBox edge;

  Estate(long seed) {
    this(seed, store -> store);
  }

  Estate(long seed, UnaryOperator<Store> sabotage) {
    whole = WholeWorld.seeded(seed, sabotage);
    world = whole.world();
    world.store().rename("first");
    fleet = whole.fleet();
    console = new Console(world);
    halts = new HaltChecker(world);
    east = whole.moves().addBox("east", "ams", false);
    west = whole.moves().addBox("west", "ams", true);
    edge = whole.bundles().addBox("edge");
    fleet.setSecret("default", "DB_KEY", "a-secret-of-the-app");
    succeeded(fleet.request("POST", "/v1/instances", instance("db").put("box", "east")));
    write();
    succeeded(ask("snapshots", Json.object()));
    succeeded(apply("base", "a"));
    List<JsonNode> ended = new ArrayList<>();
    SimulatedFolder folder = whole.runs().applied(SimulatedState.of("one", 7, 3));
    folder.run("lab", "adoptions", folder.adoption().put("ttl", "3h"), ended::add);
    world.runUntil("the adoption", () -> !ended.isEmpty());
    world.runFor(Duration.ofMinutes(1));
  }

  static ObjectNode instance(String name) {
    return Json.object()
        .put(
            "instance",
            """
            {"name": "%s", "command": ["/bin/db"], "secrets": ["DB_KEY"], "snapshotEvery": "off", "retain": "30m"}\
            """
                .formatted(name));
  }

  Api.Reply ask(String route, ObjectNode body) {
    return fleet.request("POST", "/v1/instances/db/" + route, body);
  }

  Api.Reply move() {
    return ask("moves", Json.object().put("to", "west"));
  }

  Api.Reply apply(String name, String content) {
    return apply("edge", name, "/etc/" + name, content);
  }

  Api.Reply apply(String box, String name, String path, String content) {
    String bundle =
        """
        {"name": "%s", "resources": [{"id": "conf", "kind": "file", "path": "%s", "content": "%s"}]}\
        """
            .formatted(name, path, content);
    return fleet.request(
        "POST", "/v1/boxes/" + box + "/applies", Json.object().put("bundle", bundle));
  }

  void write() {
    assertThat(whole.moves().writers().write("db")).isTrue();
  }

  /** Leaves an operation of each kind half-way, for as long as nothing {@link #unblock}s them. */
  List<Api.Reply> startAllKinds() {
    Api.Reply capacity = whole.capacity().request(CapacityWorld.ask("train"));
    west.instances().stallRestores(true);
    Api.Reply move = move();
    fleet.until(
        move, run -> run.position().step().equals("pre-fill") && !run.work().tasks().isEmpty());
    edge.pause();
    Api.Reply apply = apply("base", "b");
    whole.deploys().push("shop:a", true, Duration.ofSeconds(20));
    Api.Reply deploy = fleet.request("POST", "/v1/deploys", Ask.of("shop:a", 2).body());
    whole.deploys().runToStep(deploy.id(), "prove");
    world.faults().once(call -> call.is("send terraform"), Fault.Simple.DROP);
    whole.runs().checker().condemn("lab");
    Api.Reply down = fleet.request("POST", "/v1/runs/lab/downs", Json.object());
    return List.of(capacity, move, apply, deploy, down);
  }

  void unblock() {
    west.instances().stallRestores(false);
    edge.resume();
    whole.capacity().google().freeCapacity();
  }

  /** Puts the functions on another table, and restarts the agents, which keep their disks. */
  void replaceTable(String name, List<Item> content) {
    List<SimulatedBox> boxes = List.of(east, west, edge);
    boxes.forEach(SimulatedBox::stopAgent);
    halts.tableGoes();
    world.loseTable();
    world.store().rename(name);
    for (Item item : content) {
      world.store().insert(item);
      world.claims().inserted(item);
    }
    world.runFor(Duration.ofMinutes(1));
    boxes.forEach(SimulatedBox::startAgent);
  }

  /** Leaves the boxes and the providers with a control plane that has just been set up. */
  void replacePlane() {
    replaceTable("second", List.of());
    Cargo.SECRET_FOLDERS.forEach(it -> world.secrets().list(it).forEach(world.secrets()::delete));
    world.blobs().delete(world.blobs().keys());
  }

  JsonNode succeeded(Api.Reply started) {
    return Outcomes.succeeded(world, fleet.finish(started));
  }

  /** How often a workload has been started or stopped. */
  long disturbances() {
    return Stream.of(east, west, edge)
        .flatMap(box -> box.events().stream())
        .filter(it -> it.what() == BoxEvent.What.STARTED || it.what() == BoxEvent.What.STOPPED)
        .count();
  }

  @Override
  public void close() {
    whole.close();
  }
}
