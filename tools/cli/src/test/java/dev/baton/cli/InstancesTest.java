package dev.baton.cli;

import static dev.baton.cli.Script.error;
import static dev.baton.cli.Script.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class InstancesTest {
  private static final String PATH = "/v1/instances/db.test";
  private static final String FILE = "{\"name\": \"DB.test\", \"command\": [\"db\"]}";
  private static final String INSTANCE =
      "{'name': 'db.test', 'app': 'shop', 'state': 'serving', 'box': 'a', 'generation': 3,"
          + " 'incarnation': 'first', 'address': '10.0.0.1:2000', 'latestSnapshot': {'id': 's-1',"
          + " 'takenAt': '2026-01-01T00:00:00.5Z', 'bytes': 1572864}}";

  private final Script script = new Script().on("GET " + PATH, ok(INSTANCE));
  private final Shell shell = script.shell();

  @AfterEach
  void stop() {
    script.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          instance delete DB.test --app shop       | DELETE |            | {}
          instance snapshot db.test                | POST   | /snapshots | {}
          instance restore db.test --snapshot s-1  | POST   | /restores  | {'snapshot': 's-1'}
          move db.test --to b                      | POST   | /moves     | {'to': 'b'}
          move db.test --to b --max-pause 1.5s --region fra | POST | /moves | {'to': 'b', 'maxPause': '1500ms', 'region': 'fra'}
          failover db.test --to b --accept-loss 1d --snapshot s-1 | POST | /failovers | {'to': 'b', 'acceptLoss': '24h', 'snapshot': 's-1'}
          """)
  void aChangeNamesTheIncarnationAndItsDryRunIsTheSameRequest(
      String line, String method, String suffix, String body) {
    String route = method + " " + PATH + (suffix == null ? "" : suffix);
    script.on(route, ok("{'dryRun': true, 'summary': 'It would.'}"), operation("move", "{}"));

    assertThat(shell.run(line + " --dry-run").exits(0).out())
        .isEqualTo("It would.\nNothing was changed.\n");
    shell.run(line + " --detach --key k").exits(0);

    ObjectNode expected = Json.read(ok(body).body(), ObjectNode.class).put("incarnation", "first");
    assertThat(script.received(route))
        .map(Script.Received::json)
        .containsExactly(expected.deepCopy().put("dryRun", true), expected);
    assertThat(script.received(route))
        .map(Script.Received::key)
        .endsWith("k")
        .containsOnlyOnce("k");
  }

  @Test
  void aRetryKeepsTheIncarnationThatItFirstRead() {
    String route = "DELETE " + PATH;
    script.on("GET " + PATH, ok(INSTANCE), ok(INSTANCE.replace("first", "second")));
    script.on(route, error(429, "busy"), Script.HANG_UP, operation("instance-delete", "{}"));

    shell.run("instance delete db.test --detach").exits(0);

    assertThat(script.received(route)).hasSize(3).containsOnly(script.received(route).get(0));
    assertThat(script.received(route).get(0).body()).contains("first");
  }

  @Test
  void createAndUpdateSendTheFilesText() {
    shell.stdin = FILE.getBytes(UTF_8);
    script.on("POST /v1/instances", operation("instance-create", "{}"));
    script.on("PUT " + PATH, operation("instance-update", "{}"));

    shell.run("instance create - --box a --detach").exits(0);
    shell.run("instance update - --detach").exits(0);

    ObjectNode file = Json.object().put("file", "stdin").put("instance", FILE);
    assertThat(script.received("POST /v1/instances").get(0).json())
        .isEqualTo(file.deepCopy().put("box", "a"));
    assertThat(script.received("PUT " + PATH).get(0).json())
        .isEqualTo(file.put("incarnation", "first"));
  }

  @Test
  void badInputSendsNothing() {
    shell.stdin = "{\"name\": \"db.test\"}".getBytes(UTF_8);

    shell.run("instance create - --box a --json").fails(2, "invalid_instance");
    shell.run("instance show ../boxes --json").fails(2, "invalid_name");
    shell.run("move db.test --to a/b --json").fails(2, "invalid_name");
    shell.run("move db.test --to b --key= --json").fails(2, "invalid_key");
    shell.run("box drain a --to b,C --json").fails(2, "invalid_name");
    assertThat(script.received).isEmpty();
  }

  @Test
  void anotherAppsInstanceIsRefused() {
    shell.run("instance delete db.test --app blog --json").fails(3, "wrong_app");

    assertThat(script.received).map(Script.Received::route).containsOnly("GET " + PATH);
  }

  @Test
  void aFailoverWithoutConsentExits3() {
    script.on("POST " + PATH + "/failovers", error(409, "loss_not_accepted"));

    shell.run("failover db.test --to b --json").fails(3, "loss_not_accepted");
  }

  @Test
  void aMoveReportsItsResult() {
    Script.Answer moved =
        operation("move", "{'summary': 'It is on b.', 'pauseSeconds': 0.4, 'bytesSent': 2048}");
    script.on("POST " + PATH + "/moves", moved).on(Script.OPERATION, moved);

    assertThat(shell.run("move db.test --to b").exits(0).out())
        .contains("move op-1 of db.test succeeded", "It is on b.", "2.0 KiB");
  }

  @Test
  void showsAndListsInstances() {
    script.on(
        "GET /v1/instances",
        ok("{'instances': [" + INSTANCE + ", {'name': 'b.test', 'app': 'blog'}]}"));

    assertThat(shell.run("instance show db.test").exits(0).out())
        .contains(
            "db.test is serving", "10.0.0.1:2000", "s-1, taken 2026-01-01T00:00:00Z (1.5 MiB)");
    assertThat(shell.run("instance list --app shop").exits(0).out())
        .contains("db.test")
        .doesNotContain("b.test  blog");
    assertThat(shell.run("instance list --app blog --json").json().path("instances")).hasSize(1);
  }

  @Test
  void theStatusPutsAnInstanceThatIsDownFirst() {
    script.on(
        "GET /v1/apps/shop",
        ok("{'app': 'shop', 'instances': [{'name': 'db.test', 'state': 'down', 'box': 'a'}]}"));
    script.on(
        "GET /v1/attention",
        ok("{'attention': [{'urgent': true, 'message': 'db.test is down on a'}]}"));

    assertThat(shell.run("status shop").exits(0).out())
        .startsWith("Needs a person\n  db.test is down on a")
        .contains("shop: 1 instance");
  }

  @Test
  void aDrainSaysWhatItDoesNotMove() {
    Script.Answer drained = operation("drain", "{'summary': 'a has no instances.'}");
    script.on("POST /v1/boxes/a/drain", drained).on(Script.OPERATION, drained);
    script.on(
        "GET /v1/boxes/a",
        ok(
            "{'name': 'a', 'state': 'active', 'agent': {'router': true}, 'bundles':"
                + " [{'name': 'emptied', 'resources': 0}, {'name': 'base', 'resources': 2}]}"));

    assertThat(shell.run("box drain a --to b,c --concurrency 3 --max-pause 5s").exits(0).err())
        .contains("does not move: base\n");
    assertThat(script.received("POST /v1/boxes/a/drain").get(0).body())
        .isEqualTo(ok("{'to':['b','c'],'concurrency':3,'maxPause':'5s'}").body());
  }

  @Test
  void aDrainThatFailsSaysWhyEachInstanceIsLeft() {
    String result = "{'left': [{'name': 'db.test', 'why': 'the disk is full'}]}";
    var failed =
        new Script.Answer(200, operation("drain", result).body().replace("succeeded", "failed"));
    script.on("POST /v1/boxes/a/drain", failed).on(Script.OPERATION, failed);

    assertThat(shell.run("box drain a").exits(1).err()).contains("db.test: the disk is full");
  }

  private static Script.Answer operation(String kind, String result) {
    return ok(
        "{'id': 'op-1', 'kind': '%s', 'resource': 'instance/db.test', 'state': 'succeeded', 'result': %s}"
            .formatted(kind, result));
  }
}
