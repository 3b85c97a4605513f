package dev.baton.simulator.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.state.Position;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.World;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.deploy.DeployWorld;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the API tells of steps, actions, machines, releases and apps. */
class ViewsTest {
  private final DeployWorld deploys = new DeployWorld(1);
  private final World world = deploys.world();
  private final Callers api = new Callers(world);

  @BeforeEach
  void push() {
    deploys.push("shop:a", true, Duration.ofSeconds(3));
    deploys.push("shop:b", true, Duration.ofSeconds(3));
  }

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void stepsCoverTheWholeOperationAndEveryLineAndMarkOneCommit() {
    JsonNode deploy = deploys.deploy(Ask.of("shop:a", 2));
    String id = deploy.path("id").asText();
    List<JsonNode> steps = steps(id);

    JsonNode since = deploy.path("requestedAt");
    for (JsonNode step : steps) {
      assertThat(step.path("startedAt")).isEqualTo(since);
      assertThat(step.path("events").findValuesAsText("step"))
          .isSubsetOf(name(step), Position.FIRST_STEP);
      since = step.path("endedAt");
    }
    assertThat(since).isEqualTo(deploy.path("endedAt"));
    assertThat(steps.stream().flatMap(it -> it.path("events").valueStream()))
        .containsExactlyElementsOf(get("/v1/operations/" + id + "/events").path("events"));
    assertThat(steps)
        .filteredOn(it -> it.path("commit").asBoolean())
        .map(ViewsTest::name)
        .containsExactly("commit");
    assertThat(step(id, "route").path("phase").asText()).isEqualTo("forward");
    assertThat(step(id, "drain").path("phase").asText()).isEqualTo("committed");
    assertThat(took(step(id, "settle"))).isBetween(Ask.SETTLE, Ask.SETTLE.plusSeconds(1));
    assertThat(steps).allMatch(it -> it.path("retries").asInt() == 0);
  }

  @Test
  void failuresAndLostWorkersCountAsRetriesOfTheirStep() {
    String id = deploys.start(Ask.of("shop:a", 1));
    Predicate<Call> toFly = call -> call.port() == Call.Port.PROVIDER;
    world
        .faults()
        .times(3, toFly.and(it -> deploys.isAt(id, "survey")), new Fault.Answer(500, "{}", false));
    world.faults().once(toFly.and(it -> deploys.isAt(id, "route")), Fault.Simple.KILL_BEFORE);
    deploys.follow(id);

    assertThat(steps(id))
        .filteredOn(it -> it.path("retries").asInt() > 0)
        .map(it -> name(it) + " " + it.path("retries"))
        .containsExactly("survey 3", "route 1");
  }

  @Test
  void aTimelineOfAnEarlierReleaseIsGroupedByItsLines() {
    String id = deploys.deploy(Ask.of("shop:a", 1)).path("id").asText();
    for (Item item : world.store().list("timeline#" + id, Store.Order.ASCENDING, null, 100)) {
      String body = Json.read(item.body(), ObjectNode.class).without("trail").toString();
      world.store().put(new Item(item.key(), item.version() + 1, item.format(), "old", body, null));
    }

    assertThat(steps(id))
        .map(ViewsTest::name)
        .isEqualTo(
            get("/v1/operations/" + id + "/events").findValuesAsText("step").stream()
                .distinct()
                .filter(it -> !it.equals(Position.FIRST_STEP))
                .toList());
  }

  @Test
  void actionsFollowTheStateAndTheScopes() {
    String own = api.token("own", "shop:deploy", "shop:approve");
    String ask = Ask.of("shop:a", 1).with("requireSecondPerson", true).body().toString();
    String id = api.call(own, "POST /v1/deploys", ask).id();
    String judge = api.token("judge", "shop:approve");
    assertThat(actions(judge, id)).isEmpty();
    deploys.follow(id);

    assertThat(actions(own, id)).containsExactly("abort");
    assertThat(actions(judge, id)).containsExactly("approve", "abort");
    assertThat(actions(api.token("reader", "*:read"), id)).isEmpty();
    assertThat(step(id, "approve").has("endedAt")).isFalse();

    api.call(judge, "POST /v1/operations/" + id + "/approve");
    deploys.runToStep(id, "drain");
    assertThat(actions(Api.TOKEN, id)).isEmpty();
  }

  @Test
  void aReaderSeesOldAndNewMachinesAndManyReadersCostFlyOneLook() {
    String reader = api.token("reader", "shop:read");
    assertThat(api.call(reader, "POST /v1/apps/shop/machines").code()).isEqualTo("unknown_app");
    deploys.deploy(Ask.of("shop:a", 1));
    deploys.deploy(Ask.of("shop:b", 1).with("requireApproval", true));
    deploys.calls().clear();

    for (int second = 0; second < 2; second++) {
      api.call(reader, "POST /v1/apps/shop/machines");
      world.runFor(Duration.ofSeconds(1));
      IntStream.range(0, 20).forEach(it -> api.call(reader, "POST /v1/apps/shop/machines"));
    }

    assertThat(deploys.calls()).hasSize(1);
    assertThat(get("/v1/apps/shop/machines").at("/observation/seen/machines"))
        .map(it -> it.path("part").asText() + " " + it.path("serving"))
        .containsExactlyInAnyOrder("old true", "new false");
  }

  @Test
  void twoReleasesAreComparedWithoutTheValuesOfTheirVariables() {
    deploys.deploy(Ask.of("shop:a", 1));
    deploys.deploy(Ask.of("shop:b", 2).toml(Ask.WEB.replace("live", "hush")));
    JsonNode reply = get("/v1/apps/shop/changes");

    assertThat(reply.path("changes").findValuesAsText("path"))
        .containsExactly("count", "image", "digest", "env.MODE");
    assertThat(reply.toString())
        .contains("\"from\":\"shop:a\",\"to\":\"shop:b\"")
        .doesNotContain("hush", "live");
    assertThat(get("/v1/apps/shop/changes?from=2&to=2").path("changes")).isEmpty();
    assertThat(get("/v1/apps/shop/changes?to=1").has("from")).isFalse();
    assertThat(world.api().get("/v1/apps/shop/changes?to=3").code()).isEqualTo("unknown_release");
  }

  @Test
  void aReaderSeesWhatAWaitingDeployChangesButOnlyUnderItsOwnApp() {
    deploys.deploy(Ask.of("shop:a", 1));
    Ask ask = Ask.of("shop:b", 2).toml(Ask.WEB.replace("live", "hush"));
    String query =
        "/changes?operation="
            + deploys.deploy(ask.with("requireApproval", true)).path("id").asText();
    JsonNode reply = api.call(api.token("reader", "shop:read"), "GET /v1/apps/shop" + query).body();

    assertThat(reply.path("changes").findValuesAsText("path"))
        .containsExactly("image", "count", "env.MODE");
    assertThat(reply.toString()).contains("shop:a", "shop:b").doesNotContain("hush", "live");
    assertThat(api.call(api.token("other", "blog:read"), "GET /v1/apps/blog" + query).code())
        .isEqualTo("unknown_operation");
    assertThat(world.api().get("/v1/apps/shop" + query + "&to=1").code())
        .isEqualTo("invalid_query");
  }

  @Test
  void aMachineWithAVolumeIsOldUntilItIsUpdated() {
    deploys.deploy(Ask.of("shop:a", 1).toml(Ask.WITH_VOLUME));
    deploys.deploy(Ask.of("shop:b", 1).toml(Ask.WITH_VOLUME).with("requireApproval", true));

    assertThat(machines())
        .map(it -> it.path("part").asText() + " " + it.path("serving"))
        .containsExactly("old true");
  }

  @Test
  void anIdleMachineIsToldFromOneThatHasCrashed() {
    String toml = Ask.IDLING + "[[restart]]\npolicy = \"on-failure\"\nretries = 1\n";
    deploys.deploy(Ask.of("shop:a", 1).toml(toml));
    String id = deploys.machines().get(0).id();
    deploys.fly().asUser("POST", "shop/machines/" + id + "/stop", "", Map.of());
    world.runFor(Duration.ofSeconds(10));
    assertThat(machines().findValuesAsText("health")).containsExactly("idle");

    deploys.fly().api().autostart(Ask.APP);
    world.runFor(Duration.ofSeconds(10));
    assertThat(machines().findValuesAsText("health")).containsExactly("healthy");

    for (int tries = 0;
        tries < 20 && !deploys.machines().get(0).state().equals("stopped");
        tries++) {
      deploys.fly().hosts().crash(id);
      world.runFor(Duration.ofSeconds(3));
    }
    assertThat(machines().findValuesAsText("health")).containsExactly("crashed");
  }

  @Test
  void aScopedTokenPagesThroughItsOwnAppsThatExist() {
    for (String app : List.of("a", "b", "c", "d")) {
      api.call(Api.TOKEN, "PUT /v1/apps/" + app + "/freeze", "{'reason': 'why'}");
    }
    String token = api.token("some", "d:read", "a:read", "absent:read", "c:run");

    JsonNode first = api.call(token, "GET /v1/apps?brief=true&limit=2").body();
    JsonNode second =
        api.call(token, "GET /v1/apps?limit=2&cursor=" + first.path("nextCursor").asText()).body();

    assertThat(first.findValuesAsText("app")).containsExactly("a", "c");
    assertThat(second.findValuesAsText("app")).containsExactly("d");
    assertThat(second.has("nextCursor")).isFalse();
  }

  private List<String> actions(String token, String id) {
    return api.call(token, "GET /v1/operations/" + id + "/explanation")
        .body()
        .path("actions")
        .findValuesAsText("action");
  }

  private JsonNode machines() {
    world.api().post("/v1/apps/shop/machines", "");
    world.runFor(Duration.ofSeconds(1));
    return get("/v1/apps/shop/machines").at("/observation/seen/machines");
  }

  private JsonNode get(String path) {
    return world.api().get(path).body();
  }

  private List<JsonNode> steps(String id) {
    return get("/v1/operations/" + id + "/steps").path("steps").valueStream().toList();
  }

  private JsonNode step(String id, String name) {
    return steps(id).stream().filter(it -> name(it).equals(name)).findFirst().orElseThrow();
  }

  private static String name(JsonNode step) {
    return step.path("step").asText();
  }

  private static Duration took(JsonNode step) {
    return Duration.between(
        Instant.parse(step.path("startedAt").asText()),
        Instant.parse(step.path("endedAt").asText()));
  }
}
