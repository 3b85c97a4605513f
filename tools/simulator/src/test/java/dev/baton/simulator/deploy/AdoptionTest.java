package dev.baton.simulator.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.standin.model.MachineView;
import dev.baton.standin.model.Mutation.Action;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Taking over what flyctl runs. */
class AdoptionTest extends DeployFixture {
  private static final String CONFIG =
      """
      {"region": "ams", "config": {"image": "shop:a", "env": {"MODE": "flyctl"},
        "guest": {"cpu_kind": "shared", "cpus": 1, "memory_mb": 1024},
        "metadata": {"fly_platform_version": "v2", "fly_process_group": "%s", "fly_release_id": "r"},
        "services": [{"protocol": "tcp", "internal_port": 8080, "ports": [{"port": 80}] %s}] %s}}
      """;
  private static final String CHECK = ", \"checks\": [{\"type\": \"tcp\", \"interval\": \"2s\"}]";

  private final Ask adopting = ask("b", 1).without("count").with("adopt", true);

  @Test
  void withoutTheFlagTheAppIsRefusedAndNothingChanges() {
    flyctl("app", CHECK, "");

    assertThat(failed(deploys.deploy(ask("b", 1)), "needs_adopt")).contains("--adopt");
    assertThat(deploys.changes()).isEmpty();
  }

  @Test
  void flyctlsMachinesBecomeReleaseZeroAreReplacedAndCanBeRolledBackTo() {
    List<String> old = List.of(flyctl("app", "", ""), flyctl("app", "", ""));
    String console = flyctl("fly_app_console", "", "");
    deploys.checker().addForeign(console);
    JsonNode operation = succeeded(deploys.deploy(adopting));

    assertThat(texts(operation.at("/result/foreign"))).containsExactly(console);
    old.forEach(
        id -> assertThat(doneTo(id)).containsExactly(Action.CORDON, Action.STOP, Action.DELETE));
    assertThat(others(List.of(console)))
        .hasSize(2)
        .allMatch(
            it ->
                it.region().equals("ams")
                    && it.config().json().at("/guest/memory_mb").asInt() == 1024);
    assertThat(world.api().get("/v1/apps/shop/releases").body().findValuesAsText("number"))
        .containsExactly("1", "0");
    assertThat(world.api().get("/v1/apps/shop/changes?to=0").status()).isEqualTo(200);
    assertThat(world.api().get("/v1/apps/shop/changes?from=0").body().findValuesAsText("path"))
        .contains("env.MODE");

    deploys.push("shop:a", false, Duration.ZERO);
    succeeded(deploys.rollback("{}"));
    assertThat(others(List.of(console)))
        .hasSize(2)
        .allMatch(
            it ->
                it.digest().equals(digests.get("a"))
                    && it.config().env().get("MODE").equals("flyctl"));
    assertOneGeneration();
  }

  @Test
  void aFailedAdoptionLeavesFlyctlsMachinesExactlyAsTheyWere() {
    String old = flyctl("app", CHECK, "");
    MachineView before = machine(old);
    failed(deploys.deploy(adopting.with("image", "shop:broken")), "unhealthy");

    assertThat(deploys.machines()).containsExactly(before);
  }

  @Test
  void anAdoptedMachineThatWillNotGoIsStillRemovedByACleanup() {
    String old = flyctl("app", CHECK, "");
    faults.always(on(old, "/stop"), ERROR_500);
    release(adopting);
    release(ask("c", 1));

    assertOneGeneration();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", CHECK})
  void flyctlsMachinesCanStandByForTheFirstRollback(String checks) {
    String old = flyctl("app", checks, "");
    release(adopting.with("keepOld", "1h"));

    assertThat(ids(succeeded(deploys.rollback("{}")))).containsExactly(old);
    assertThat(changes(Action.CREATE)).isEmpty();
    assertOneGeneration();
  }

  @Test
  void aMachineWithAVolumeIsAdoptedInPlaceAndPutBackWithoutBatonsTags() {
    String volume =
        user("POST", "/volumes", "{\"name\":\"data\",\"region\":\"ams\",\"size_gb\":1}")
            .path("id")
            .asText();
    String old =
        flyctl(
            "app", CHECK, ", \"mounts\": [{\"volume\": \"" + volume + "\", \"path\": \"/data\"}]");
    Map<String, String> metadata = machine(old).metadata();
    failed(
        deploys.deploy(adopting.toml(Ask.WITH_VOLUME).with("image", "shop:broken")), "unhealthy");
    assertThat(machine(old).metadata()).isEqualTo(metadata);

    assertThat(release(adopting.toml(Ask.WITH_VOLUME))).containsExactly(old);
    assertThat(ids(succeeded(deploys.rollback("{}")))).containsExactly(old);
    assertThat(machine(old).digest()).isEqualTo(digests.get("a"));
  }

  @Test
  void afterFlyctlHasTakenTheAppBackBatonCanDeployItAgain() {
    String id = release(ask("a", 1)).get(0);
    updateConfig(id, config -> config.put("image", "shop:c"));

    assertThat(release(ask("a", 1))).doesNotContain(id);
    assertOneGeneration();
  }

  @Test
  void aDryRunComparesWithWhatFlyRunsAndHidesValues() {
    flyctl("app", CHECK, "");
    world.api().post("/v1/apps/shop/observation", "");
    world.runFor(Duration.ofSeconds(1));
    JsonNode plan = world.api().post("/v1/deploys/plan", ask("b", 3).body().toString()).body();

    assertThat(plan.path("comparedWith").asText()).isEqualTo("fly");
    assertThat(warnings(plan)).contains("--adopt");
    assertThat(
            plan.path("changes")
                .valueStream()
                .map(
                    it ->
                        it.path("path").asText()
                            + " "
                            + it.path("from").asText()
                            + ">"
                            + it.path("to").asText()))
        .contains(
            "image shop:a>shop:b",
            "count 1>3",
            "env.MODE (hidden)>(hidden)",
            "services[0].checks[0].type tcp>http")
        .noneMatch(change -> change.startsWith("guest") || change.contains("fly_release_id"));

    release(adopting);
    world.api().post("/v1/apps/shop/observation", "");
    world.runFor(Duration.ofSeconds(1));
    assertThat(
            world.api().post("/v1/deploys/plan", adopting.body().toString()).body().path("changes"))
        .isEmpty();
    world.runFor(Duration.ofMinutes(1));
    JsonNode later = world.api().post("/v1/deploys/plan", ask("c", 1).body().toString()).body();
    assertThat(later.path("comparedWith").asText()).isEqualTo("record");
    assertThat(later.path("changes").findValuesAsText("path")).containsExactly("image");
    assertThat(deploys.changes()).isEmpty();
  }

  @Test
  void aSecondAdoptionIsARollbackTargetToo() {
    user("DELETE", "/machines/" + release(ask("c", 1)).get(0) + "?force=true", "");
    String old = flyctl("app", CHECK, "");
    release(adopting.with("keepOld", "1h"));

    assertThat(deploys.record().release().number()).isEqualTo(3);
    assertThat(ids(succeeded(deploys.rollback("{}")))).containsExactly(old);
  }

  @Test
  void flyctlsSpareMachineIsNotCountedAsAReplica() {
    String spare = flyctl("app", CHECK, ", \"standbys\": [\"" + flyctl("app", CHECK, "") + "\"]");
    JsonNode operation = succeeded(deploys.deploy(adopting));

    assertThat(warnings(operation)).contains(spare);
    assertThat(existing()).hasSize(1);
  }

  @Test
  void anAdoptionThatIsTriedAgainKeepsReleaseZeroAsItWasFirstSeen() {
    List<String> old = List.of(flyctl("app", CHECK, ""), flyctl("other", CHECK, ""));
    String id = deploys.start(adopting);
    deploys.runToStep(id, "settle");
    deploys.fly().hosts().setHealthy(others(old).get(0).id(), false);
    deploys.follow(id);
    user("DELETE", "/machines/" + old.get(1) + "?force=true", "");
    release(adopting.with("image", "shop:c"));

    assertThat(deploys.rollback("{}").at("/result/machines").findValuesAsText("group"))
        .containsExactly("app", "other");
  }

  private String flyctl(String group, String checks, String mounts) {
    String id =
        user("POST", "/machines", CONFIG.formatted(group, checks, mounts)).path("id").asText();
    world.runUntil("its boot", () -> machine(id).routed());
    return id;
  }
}
