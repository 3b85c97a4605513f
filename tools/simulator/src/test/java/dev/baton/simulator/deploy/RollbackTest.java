package dev.baton.simulator.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.standin.model.Mutation.Action;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Releases, rollbacks and the set that stands by for one. */
class RollbackTest extends DeployFixture {

  @Test
  void aRollbackRunsTheEarlierDigestAndConfigWithTheCurrentSecretsAndSize() {
    release(ask("a", 1));
    deploys.push("shop:a", false, Duration.ZERO);
    user("POST", "/secrets", "{\"values\":{\"KEY\":\"new\"}}");
    release(ask("b", 3).toml(Ask.WEB.replace("live", "test")).with("secretsVersion", 1));
    JsonNode operation = succeeded(deploys.rollback("{}"));

    assertThat(operation.path("kind").asText()).isEqualTo("rollback");
    assertThat(deploys.machines())
        .hasSize(3)
        .allMatch(
            it ->
                it.digest().equals(digests.get("a"))
                    && it.secretsVersion() == 1
                    && it.config().env().get("MODE").equals("live"));
    JsonNode page = world.api().get("/v1/apps/shop/releases?limit=2").body();
    assertThat(page.at("/releases/0").toString())
        .contains("\"number\":3", "\"rollbackOf\":1", "\"current\":true");
    assertThat(
            world
                .api()
                .get("/v1/apps/shop/releases?cursor=" + page.path("nextCursor").asText())
                .body()
                .findValuesAsText("number"))
        .containsExactly("1");
  }

  @Test
  void anUnknownTargetIsRefusedAndARepeatedKeyDoesNotRollBackTwice() {
    assertThat(deploys.requestRollback("{}", "k").code()).isEqualTo("unknown_release");
    release(ask("a", 1));
    assertThat(deploys.requestRollback("{}", "k").message()).contains("no release before 1");
    release(ask("b", 1));
    assertThat(deploys.requestRollback("{\"to\":9}", "k").message()).contains("no release 9");
    assertThat(deploys.requestRollback("{\"keepOld\":\"8d\"}", "k").message())
        .contains("at most 7d");
    String id = deploys.requestRollback("{}", "k").id();
    deploys.follow(id);

    assertThat(deploys.requestRollback("{}", "k").id()).isEqualTo(id);
    assertThat(deploys.record().release().number()).isEqualTo(3);
  }

  @Test
  void aRollbackToAKeptSetCreatesNoMachineAndRestartsItsWorkers() {
    List<String> old = release(ask("a", 2).toml(Ask.WITH_WORKER));
    release(ask("b", 1).toml(Ask.WITH_WORKER).with("keepOld", "1h"));
    assertThat(old)
        .extracting(id -> machine(id).state() + " " + machine(id).routed())
        .containsExactly("started false", "started false", "stopped false", "stopped false");
    assertThat(
            deploys.deploy(ask("b", 1).toml(Ask.WITH_WORKER)).at("/result/unchanged").asBoolean())
        .isTrue();
    world.runFor(Duration.ofMinutes(50));
    deploys.changes().clear();

    assertThat(ids(succeeded(deploys.rollback("{}")))).isEqualTo(old);
    assertThat(changes(Action.CREATE)).isEmpty();
    assertOneGeneration();
  }

  @Test
  void aKeptSetThatInheritedItsRegionsIsReusedWhereItStands() {
    release(ask("a", 2).with("regions", List.of("ams", "iad")));
    List<String> old = release(ask("b", 2));
    release(ask("c", 1).with("keepOld", "1h"));
    deploys.changes().clear();

    assertThat(ids(succeeded(deploys.rollback("{}")))).isEqualTo(old);
    assertThat(changes(Action.CREATE)).isEmpty();
    assertOneGeneration();
  }

  @Test
  void aKeptSetIsReusedAfterTheAppHasChangedRegion() {
    List<String> old = release(ask("a", 2));
    release(ask("b", 2).with("regions", List.of("syd")).with("keepOld", "1h"));

    assertThat(ids(succeeded(deploys.rollback("{}")))).isEqualTo(old);
  }

  @Test
  void aGroupThatHasGoneComesBackInTheRegionsThatItHad() {
    release(ask("a", 2).toml(Ask.WITH_WORKER).with("regions", List.of("syd", "iad")));
    release(ask("b", 2).with("regions", List.of("fra")));
    succeeded(deploys.rollback("{}"));

    assertThat(deploys.record().replicas())
        .filteredOn(it -> it.group().equals("worker"))
        .extracting(it -> it.region())
        .containsExactly("syd", "iad");
  }

  @Test
  void aKeptSetGoesWhenItsTimeIsUpWithNobodyAsking() {
    List<String> old = release(ask("a", 2));
    release(ask("b", 2).with("keepOld", "1h"));
    assertThat(texts(world.api().get("/v1/apps/shop").body().at("/standby/machines")))
        .containsExactlyInAnyOrderElementsOf(old);
    world.runFor(Duration.ofMinutes(59));
    assertUntouched(old);
    world.runFor(Duration.ofMinutes(4));

    deploys.checker().checkOneGeneration();
    assertThat(deploys.record().standby()).isNull();
  }

  @Test
  void aKeptSetOutlastsAFailedDeployAndDoesNotBlockTheNext() {
    List<String> first = release(ask("a", 1));
    List<String> second = release(ask("b", 1).with("keepOld", "1h"));
    failed(deploys.deploy(ask("broken", 1)), "unhealthy");
    assertThat(deploys.record().standbyIds()).isEqualTo(first);
    release(ask("c", 1).with("keepOld", "1h"));

    assertThat(deploys.record().standbyIds()).isEqualTo(second);
    assertThat(existing()).hasSize(2);
    assertOneGeneration();
  }

  @Test
  void aKeptSetWithOldSecretsIsNotBroughtBack() {
    List<String> old = release(ask("a", 1));
    release(ask("b", 1).with("keepOld", "1h"));
    user("POST", "/secrets", "{\"values\":{\"KEY\":\"new\"}}");

    assertThat(ids(succeeded(deploys.rollback("{}")))).doesNotContainAnyElementsOf(old);
  }

  @Test
  void afterADeployThatKeptBothSetsARollbackGoesToTheCurrentRelease() {
    release(ask("a", 1));
    List<String> current = release(ask("b", 1));
    String id = deploys.start(ask("c", 1));
    deploys.runToStep(id, "settle");
    deploys.fly().hosts().setHealthy(others(current).get(0).id(), false);
    deploys.follow(id);

    assertThat(ids(succeeded(deploys.rollback("{}")))).isEqualTo(current);
    assertOneGeneration();
  }

  @Test
  void aRollbackLeavesWhatTheCurrentReleaseLeft() {
    List<String> left = release(ask("a", 1));
    deploys.checker().addForeign(left.get(0));
    release(ask("b", 1).with("leave", left));

    assertThat(texts(succeeded(deploys.rollback("{}")).at("/result/foreign"))).isEqualTo(left);
  }

  @Test
  void aKeptSetWithAFailingMachineIsPassedOver() {
    List<String> old = release(ask("a", 2));
    release(ask("b", 2).with("keepOld", "1h"));
    deploys.fly().hosts().setHealthy(old.get(0), false);
    world.runFor(Duration.ofSeconds(5));

    assertThat(ids(succeeded(deploys.rollback("{}")))).doesNotContainAnyElementsOf(old);
  }

  @Test
  void aKeptMachineThatWasUncordonedIsCordonedAgainByTheSameDeploy() {
    String old = release(ask("a", 1)).get(0);
    release(ask("b", 1).with("keepOld", "1h"));
    user("POST", "/machines/" + old + "/uncordon", "");
    release(ask("b", 1));

    assertThat(machine(old).cordoned()).isTrue();
  }

  @Test
  void withTheTableLostTheCountComesFromTheSetThatServes() {
    release(ask("a", 4));
    release(ask("b", 1).with("keepOld", "1h"));
    succeeded(deploys.rollback("{\"keepOld\":\"1h\"}"));
    world.loseTable();

    assertThat(release(ask("c", 1).without("count"))).hasSize(4);
  }

  @Test
  void itsPlanShowsADigestThatDiffersAndNoValues() {
    release(ask("a", 1));
    deploys.push("shop:a", true, Duration.ZERO);
    release(ask("a", 1));
    JsonNode plan = world.api().post("/v1/apps/shop/rollbacks/plan", "").body();

    assertThat(plan.path("changes").findValuesAsText("path")).containsExactly("digest");
    assertThat(plan.toString()).doesNotContain("live");
  }

  @Test
  void aRollbackToANamedReleaseAbortsADeployThatWaitsEvenUnderAFreeze() {
    release(ask("a", 1));
    release(ask("b", 1));
    String waiting = deploys.deploy(ask("c", 1).with("requireApproval", true)).path("id").asText();
    world.api().call("PUT", "/v1/apps/shop/freeze", Map.of(), "{\"reason\":\"drill\"}");
    assertThat(deploys.requestRollback("{}", "k").code()).isEqualTo("busy");

    succeeded(deploys.rollback("{\"to\":1}"));
    failed(deploys.follow(waiting), "aborted");
    assertThat(deploys.machines())
        .singleElement()
        .matches(it -> it.digest().equals(digests.get("a")));
  }
}
