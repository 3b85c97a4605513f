package dev.baton.costs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.simulator.World;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.terraform.SimulatedFolder;
import dev.baton.simulator.terraform.SimulatedState;
import dev.baton.simulator.whole.WholeWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What a team does with Baton, with default settings. Apps, boxes and instances are numbered. */
final class Team {
  private static final Duration BOOT = Duration.ofSeconds(10);
  private static final String FLY_TOML =
      """
      app = "app-%d"
      primary_region = "iad"
      [env]
      PORT = "8080"
      [http_service]
      internal_port = 8080
      [[http_service.checks]]
      path = "/up"
      interval = "5s"
      timeout = "2s"
      """;

  private final WholeWorld whole;
  private final World world;
  private final Command baton;
  private int versions;

  Team(WholeWorld whole) {
    this.whole = whole;
    this.world = whole.world();
    this.baton = new Command(world);
  }

  Command baton() {
    return baton;
  }

  /** Deploys a new image to the first so many apps, all at once. */
  void deploy(int apps, int machines) {
    String image = "registry.fly.io/team:v" + ++versions;
    whole.deploys().push(image, true, BOOT);
    baton.runAll(
        "/v1/deploys",
        IntStream.range(0, apps)
            .mapToObj(
                app ->
                    Map.of("flyToml", FLY_TOML.formatted(app), "image", image, "count", machines))
            .toList());
  }

  void rollBack() {
    baton.run("/v1/apps/app-0/rollbacks", Map.of());
  }

  /** The first is the router. */
  void addBoxes(int count) {
    for (int box = 0; box < count; box++) {
      whole.moves().addBox("box-" + box, "ams", box == 0);
    }
  }

  /** Applies a bundle of so many files, each of which has changed. */
  void applyBundle(int files) {
    String content = "version " + ++versions + "\n" + "x".repeat(200);
    var resources =
        IntStream.range(0, files)
            .mapToObj(
                n ->
                    Map.of("id", "f" + n, "kind", "file", "path", "/srv/f" + n, "content", content))
            .toList();
    String bundle = Json.write(Map.of("name", "base", "resources", resources));
    baton.run("/v1/boxes/box-0/applies", Map.of("bundle", bundle));
  }

  /** Creates an instance on the box of its number. */
  void createInstance(int number) {
    var instance =
        Map.of(
            "name", "db-" + number, "command", List.of("/bin/db"), "health", Map.of("path", "/up"));
    baton.run("/v1/instances", Map.of("instance", Json.write(instance), "box", "box-" + number));
  }

  void snapshot(int instance) {
    baton.run("/v1/instances/db-" + instance + "/snapshots", Map.of());
  }

  void move(int instance, int box) {
    baton.run("/v1/instances/db-" + instance + "/moves", Map.of("to", "box-" + box));
  }

  void adoptRun() {
    SimulatedFolder folder = whole.runs().applied(SimulatedState.of("lab", 1, 10));
    List<JsonNode> ended = new ArrayList<>();
    folder.run("lab", "adoptions", folder.adoption().put("ttl", "7d"), ended::add);
    world.runUntil("the adoption ending", () -> !ended.isEmpty());
    Command.succeeded(ended.get(0));
  }

  void destroyRun() {
    whole.runs().checker().condemn("lab");
    baton.run("/v1/runs/lab/downs", Map.of());
  }

  /** Asks for VMs and detaches, gets them after a wait, and releases them. */
  void buyCapacity(Duration wait) {
    CapacityWorld capacity = whole.capacity();
    var asked = capacity.request(CapacityWorld.ask("train").put("giveUpAfter", "7d"));
    world.runFor(wait);
    capacity.google().freeCapacity();
    Command.succeeded(capacity.follow(asked));
    Command.succeeded(capacity.follow(capacity.release("train", "delete")));
  }
}
