package dev.baton.simulator.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.simulator.Api;
import dev.baton.simulator.Fault;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.deploy.SimulatedFly;
import dev.baton.simulator.terraform.SimulatedFolder;
import dev.baton.simulator.terraform.SimulatedState;
import dev.baton.simulator.whole.WholeWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Fills a world with something for every page.
 *
 * @param extra is added to each text that a person or a provider may choose
 */
record Night(WholeWorld whole, String extra) {

  /**
   * A page of the console.
   *
   * @param last what it shows once all of it has loaded
   * @param quotes whether it shows such a text
   */
  record View(String name, String place, String last, boolean quotes) {}

  List<View> stage() {
    String done = releases();
    String failed = refusedByFly();
    adopt("lab", "50m");
    lockedRun();
    bundle();
    ask("POST /v1/capacity", CapacityWorld.ask("train").put("description", "Fine-tuning" + extra));
    ask("PUT /v1/apps/billing/freeze", Json.object().put("reason", "Year's end" + extra));
    lostBoxes();
    String waiting = id(whole.deploys().deploy(Ask.of("shop:a", 2).with("requireApproval", true)));
    ask("POST /v1/apps/shop/machines", Json.object());
    String move = move();
    return List.of(
        new View("home", "", "release 2", true),
        new View("operations", "operations", "Deploy of shop", true),
        new View("waiting", "operations/" + waiting, "Not committed.", false),
        new View("done", "operations/" + done, "2 retries", false),
        new View("failed", "operations/" + failed, "It failed", true),
        new View("move", "operations/" + move, "pre-copy", false),
        new View("app", "apps/shop", "Release 1", false),
        new View("frozen", "apps/billing", "Frozen by admin", true),
        new View("default", "apps/default", "train", true),
        new View("boxes", "boxes", "Copy while serving", false),
        new View("box", "boxes/east", "Follow the move to west", false),
        new View("fenced", "boxes/old", "Fenced by admin", true),
        new View("bundle", "boxes/edge/bundles/base", "motd", true),
        new View("instance", "instances/db", "Follow the move to west", false),
        new View("runs", "runs", "locked by", true),
        new View("capacity", "capacity", "2 VMs", true),
        new View("audit", "audit", "freeze", true),
        new View("unknown", "operations/op-0", "Check the link", false));
  }

  /** Three objects, with that long to live. */
  void adopt(String run, String ttl) {
    SimulatedFolder folder = whole.runs().applied(SimulatedState.of(run, 7, 3));
    List<JsonNode> ended = new ArrayList<>();
    folder.run(run, "adoptions", folder.adoption().put("ttl", ttl), ended::add);
    whole.world().runUntil("an adoption", () -> !ended.isEmpty());
  }

  /** A deploy whose release command loses its machine, so that nobody knows how it ended. */
  String uncertainCommand() {
    SimulatedFly fly = whole.deploys().fly();
    String digest = whole.deploys().push("shop:c", true, Duration.ZERO);
    fly.hosts().setCommand(digest, Duration.ofMinutes(1), 0);
    String id = whole.deploys().start(Ask.of("shop:c", 1).toml(Ask.WEB + Ask.MIGRATION));
    whole.world().runUntil("the command", () -> fly.hosts().commandRuns(digest) == 1);
    String machine = "shop/machines/" + whole.deploys().machines().get(0).id();
    String lease = fly.asUser("GET", machine + "/lease", "", Map.of()).body();
    String nonce = Json.read(lease, JsonNode.class).at("/data/nonce").asText();
    fly.asUser("DELETE", machine + "?force=true", "", Map.of("fly-machine-lease-nonce", nonce));
    return id(whole.deploys().follow(id));
  }

  private String releases() {
    whole.deploys().deploy(Ask.of("shop:a", 2));
    String id = whole.deploys().start(Ask.of("shop:b", 2));
    whole.world().faults().times(2, call -> call.is("POST .*/uncordon"), refusal(503, "try later"));
    return id(whole.deploys().follow(id));
  }

  private String refusedByFly() {
    whole
        .world()
        .faults()
        .once(call -> call.is("POST .*/machines"), refusal(422, "invalid guest size" + extra));
    return id(whole.deploys().deploy(Ask.of("shop:a", 1)));
  }

  private void lockedRun() {
    adopt("stage", "3d");
    String lock = whole.world().api().get("/v1/runs/stage").body().at("/backend/lock").asText();
    ask("POST " + lock, Json.object().put("ID", "mine").put("Who", "dev@laptop" + extra));
  }

  private void bundle() {
    whole.bundles().addBox("edge");
    ObjectNode bundle = Json.object().put("name", "base");
    bundle
        .putArray("resources")
        .addObject()
        .put("id", "motd")
        .put("kind", "file")
        .put("path", "/etc/motd" + extra)
        .put("content", "Hello");
    whole
        .fleet()
        .finish(ask("POST /v1/boxes/edge/applies", Json.object().put("bundle", bundle.toString())));
  }

  private void lostBoxes() {
    whole.fleet().add("old", "fra").stopAgent();
    whole.fleet().add("spare", "fra").stopAgent();
    whole.world().runFor(Duration.ofMinutes(3));
    ask("POST /v1/boxes/old/fence", Json.object().put("reason", "Powered off" + extra));
  }

  private String move() {
    whole.moves().addBox("east", "ams", false);
    whole.moves().addBox("west", "ams", true);
    String file = "{\"name\": \"db\", \"command\": [\"/bin/db\"]}";
    whole
        .fleet()
        .finish(ask("POST /v1/instances", Json.object().put("instance", file).put("box", "east")));
    Api.Reply move = ask("POST /v1/instances/db/moves", Json.object().put("to", "west"));
    return id(
        whole
            .fleet()
            .until(
                move,
                run -> run.position().step().equals("pre-copy") && !run.work().tasks().isEmpty()));
  }

  private Api.Reply ask(String route, JsonNode body) {
    String[] parts = route.split(" ");
    Api.Reply reply = whole.fleet().request(parts[0], parts[1], body);
    assertThat(reply.status()).as("%s: %s", route, reply.body()).isBetween(200, 299);
    return reply;
  }

  private static Fault refusal(int status, String error) {
    return new Fault.Answer(status, Json.object().put("error", error).toString(), false);
  }

  private static String id(JsonNode operation) {
    return operation.path("id").asText();
  }
}
