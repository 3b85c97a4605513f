package dev.baton.simulator.audit;

import static dev.baton.simulator.audit.Scene.instance;
import static dev.baton.simulator.audit.Scene.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.state.OperationKind;
import dev.baton.simulator.Api;
import dev.baton.simulator.Fault;
import dev.baton.simulator.World;
import dev.baton.simulator.box.SimulatedBox;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.terraform.SimulatedFolder;
import dev.baton.simulator.terraform.SimulatedState;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tries everything under a freeze, and compares what happens with the manual's table. */
class FreezeTableTest {
  private static final String PLANE =
      "{'id': '%s', 'kind': 'process', 'command': ['/bin/plane'], 'env': {'PORT': '%d'}, 'health':"
          + " {'http': 'http://127.0.0.1:%2$d/up', 'timeout': '5s'}}";

  private final Scene scene = new Scene();
  private final World world = scene.world;
  private final Map<String, Boolean> stopped = new TreeMap<>();
  private String app;

  @AfterEach
  void close() {
    scene.close();
  }

  @Test
  void theManualDecidesEveryKindOfOperation() throws Exception {
    for (String kinds :
        List.of(
            "deploy.contract",
            "bundle.contract",
            "move.contract",
            "terraform.contract.order",
            "capacity.contract")) {
      for (Field field : Class.forName("dev.baton." + kinds + ".Kinds").getFields()) {
        if (field.get(null) instanceof OperationKind kind) {
          assertThat(manual()).containsKey(kind.name());
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyRowOfTheManualHolds(boolean everyApp) throws IOException {
    app = everyApp ? "*" : Ask.APP;
    deploys();
    app = everyApp ? "*" : "default";
    runs();
    capacity();
    bundles();
    instances();

    assertThat(stopped).isEqualTo(manual());
  }

  private void deploys() {
    scene.make("POST deploys", Ask.of("shop:a", 1).body());
    scene.make("POST deploys", Ask.of("shop:b", 1).with("keepOld", "1m").body());
    freezeFor("5m");
    attempt("deploy", "POST deploys", Ask.of("shop:a", 2).body());
    world.runFor(Duration.ofMinutes(4));
    stopped.put("cleanup", scene.told("action=cleanup").isEmpty());
    awaitByTheReaper("cleanup fly/shop");

    freezeFor("5m");
    assertThat(scene.ask("POST apps/shop/rollbacks/plan", with()).body().toString())
        .doesNotContain("refused");
    attempt("rollback", "POST apps/shop/rollbacks", with());
    attempt("secret-set", "PUT apps/shop/secrets/KEY", with("value", "x"));
    unfreeze();
  }

  private void runs() {
    scene.adopt("lab", "2m");
    scene.adopt("held", "1h");
    String lock = scene.get("runs/held").at("/backend/lock").asText().substring("/v1/".length());
    String state = scene.get("runs/held").at("/backend/state").asText();
    scene.ask("POST " + lock, with("ID", "L"));
    freezeFor("8m");
    assertThat(world.api().post(state + "?ID=L", SimulatedState.of("held", 8, 1).text()).status())
        .isEqualTo(200);
    attempt("run-unlock", "POST runs/held/unlock", with("id", "L"));
    attempt("run-lock", "POST " + lock, with("ID", "M"));
    note("run-save", world.api().post(state, SimulatedState.of("held", 9, 1).text()));
    SimulatedFolder folder = scene.whole.runs().applied(SimulatedState.of("new", 7, 0));
    attempt("run-adopt", "POST runs/new/adoptions", folder.adoption().put("ttl", "1h"));
    attempt("run-update", "POST runs/held/updates", folder.update());
    attempt(
        "run-push",
        "POST runs/held/pushes",
        with().set("state", Json.tree(SimulatedState.of("held", 9, 1).describe())));
    attempt("run-down", "POST runs/held/downs", with());
    attempt("run-check", "POST runs/lab/checks", with());
    attempt("run-extend", "POST runs/held/extensions", with("by", "1d"));
    attempt("run-pull", "GET runs/held/state", with());
    world.runFor(Duration.ofMinutes(4));
    assertThat(attempt("reap", "POST reaps", with()).at("/result/skipped").toString())
        .contains("lab", "drill");
    stopped.put("run-expiry", scene.told("action=run-down").isEmpty());
    awaitByTheReaper("run-down run/lab");
  }

  private void capacity() {
    CapacityWorld capacity = scene.whole.capacity();
    capacity.request(CapacityWorld.ask("train"));
    world.runFor(Duration.ofSeconds(10));
    world
        .faults()
        .once(
            call -> call.is("POST .*resizeRequests(\\?.*)?"),
            new Fault.LandLate(Duration.ofMinutes(4)));
    world.faults().always(call -> call.is("POST .*resizeRequests(\\?.*)?"), Fault.Simple.FAIL);
    capacity.request(CapacityWorld.ask("late"));
    world.runFor(Duration.ofSeconds(10));
    freezeFor("1h");
    attempt("capacity-request", "POST capacity", CapacityWorld.ask("more"));
    attempt("capacity-replace", "POST capacity", CapacityWorld.ask("train").put("vms", 3));
    attempt("capacity-survey", "POST capacity-surveys", with("project", "ml"));
    capacity.google().freeCapacity();
    world.runUntil(
        "the grant",
        () ->
            scene.get("capacity/train").has("grant")
                && !scene.get("capacity/train").has("operation"));
    attempt("capacity-release", "POST capacity/train/release", with("vms", "keep"));
    capacity.follow(capacity.release("late", null));
    world.runFor(Duration.ofMinutes(8));
    stopped.put("capacity-cleanup", scene.told("action=capacity-cleanup").isEmpty());
    world.faults().clear();
    unfreeze();
  }

  private void bundles() {
    scene.whole.bundles().addBox("edge");
    scene.make("POST boxes/edge/applies", bundle("base", PLANE.formatted("temp", 7000)));
    scene.make("POST boxes/edge/applies", bundle("control", PLANE.formatted("plane", 7001)));
    freezeFor("1h");
    ObjectNode retirement = bundle("base", "").put("id", "temp").put("successor", "control/plane");
    attempt("bundle-plan", "POST boxes/edge/plans", bundle("more", ""));
    attempt("bundle-apply", "POST boxes/edge/applies", bundle("more", ""));
    attempt("bundle-proof", "POST boxes/edge/proofs", retirement);
    attempt("bundle-retire", "POST boxes/edge/retirements", retirement);
    attempt("box-add", "POST boxes", with("name", "spare", "region", "fra"));
    attempt("box-remove", "DELETE boxes/spare", with());
    attempt("fence", "POST boxes/edge/fence", with("reason", "off"));
    unfreeze();
  }

  private void instances() {
    SimulatedBox east = scene.whole.moves().addBox("east", "ams", false);
    scene.whole.moves().addBox("west", "ams", true);
    scene.make("POST instances", instance("db", "5m").put("box", "east"));
    scene.make("POST instances", instance("old", "off").put("box", "west"));
    scene.make("DELETE instances/old", with());
    freezeFor("25m");
    attempt("instance-create", "POST instances", instance("new", "off").put("box", "east"));
    attempt("instance-update", "PUT instances/db", instance("db", "off"));
    attempt("instance-delete", "DELETE instances/db", with());
    attempt("move", "POST instances/db/moves", with("to", "west"));
    attempt("instance-snapshot", "POST instances/db/snapshots", with());
    attempt(
        "instance-restore",
        "POST instances/db/restores",
        with("snapshot", snapshots("db").at("/0/id").asText()));
    assertThat(attempt("drain", "POST boxes/east/drain", with()).toString())
        .contains("db", "drill");
    attempt("undrain", "DELETE boxes/east/drain", with());
    String latest = snapshots("db").at("/0/id").asText();
    world.runFor(Duration.ofMinutes(20));
    stopped.put("instance-upkeep", snapshots("db").at("/0/id").asText().equals(latest));
    stopped.put("snapshot-expiry", !snapshots("old").isEmpty());
    scene.whole.moves().fence(east);
    attempt("failover", "POST instances/db/failovers", with("to", "west", "acceptLoss", "1h"));
    assertThat(scene.told("action=instance-upkeep")).isEmpty();
    awaitByTheReaper("instance-upkeep instance/old");
    assertThat(snapshots("old")).isEmpty();
  }

  private JsonNode snapshots(String name) {
    return scene.get("instances/" + name + "/snapshots").path("snapshots");
  }

  /** What the freeze held back goes on once it has run out, and the audit says who did it. */
  private void awaitByTheReaper(String act) {
    for (int minute = 0;
        minute < 10 && !scene.told("actor=reaper").contains("reaper " + act);
        minute++) {
      world.runFor(Duration.ofMinutes(1));
    }
    world.runFor(Duration.ofSeconds(30));
    assertThat(scene.told("actor=reaper")).contains("reaper unfreeze app/" + app, "reaper " + act);
  }

  private JsonNode attempt(String row, String route, JsonNode body) {
    Api.Reply reply = scene.ask(route, body);
    note(row, reply);
    if (reply.status() == 202
        && !List.of("reap", "drain", "bundle-plan", "capacity-survey").contains(row)) {
      assertThat(
              scene
                  .get("apps/" + reply.body().path("app").asText())
                  .path("operations")
                  .findValuesAsText("id"))
          .as("the status during a %s", row)
          .contains(reply.id());
    }
    JsonNode ended = scene.fleet.finish(reply);
    if (reply.status() == 202 && !row.equals("drain")) {
      assertThat(ended.path("state").asText()).as("%s", ended).isEqualTo("succeeded");
    }
    return ended;
  }

  private void note(String row, Api.Reply reply) {
    assertThat(reply.status() < 300 || reply.code().equals("frozen"))
        .as("%s: %s", row, reply.body())
        .isTrue();
    stopped.put(row, reply.status() >= 300);
  }

  private void freezeFor(String duration) {
    JsonNode state =
        scene.make("PUT apps/" + app + "/freeze", with("reason", "drill", "until", duration));
    world.claims().setFrozenUntil(app, Instant.parse(state.at("/freeze/until").asText()));
  }

  private void unfreeze() {
    world.claims().setFrozen(app, false);
    scene.make("DELETE apps/" + app + "/freeze", with());
  }

  private static ObjectNode bundle(String name, String resources) {
    return with(
        "bundle",
        "{'name': '%s', 'resources': [%s]}".formatted(name, resources).replace('\'', '"'));
  }

  /** For each name in the table, whether it is stopped. */
  private static Map<String, Boolean> manual() throws IOException {
    Map<String, Boolean> rows = new TreeMap<>();
    String page = Files.readString(Path.of(System.getProperty("baton.root"), "docs/access.md"));
    String section = page.split("### What a freeze stops", 2)[1].split("\n#", 2)[0];
    for (String line : section.lines().toList()) {
      if (line.startsWith("| `")) {
        String[] cells = line.split("\\|", -1);
        Pattern.compile("`([a-z-]+)`")
            .matcher(cells[1])
            .results()
            .forEach(name -> rows.put(name.group(1), cells[2].strip().equals("stopped")));
      }
    }
    return rows;
  }
}
