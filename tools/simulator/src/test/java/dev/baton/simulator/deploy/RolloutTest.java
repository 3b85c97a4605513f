package dev.baton.simulator.deploy;

import static dev.baton.standin.model.Mutation.Action.CORDON;
import static dev.baton.standin.model.Mutation.Action.DELETE;
import static dev.baton.standin.model.Mutation.Action.METADATA;
import static dev.baton.standin.model.Mutation.Action.STOP;
import static dev.baton.standin.model.Mutation.Action.UNCORDON;
import static dev.baton.standin.model.Mutation.Action.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.simulator.Fault;
import dev.baton.standin.model.MachineView;
import dev.baton.standin.model.Mutation.Action;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a deploy makes, and when it makes nothing. */
class RolloutTest extends DeployFixture {

  @Test
  void aFirstDeployServesTheImageByDigest() {
    JsonNode operation = succeeded(deploys.deploy(ask("a", 2)));

    assertThat(operation.at("/result/release").asInt()).isEqualTo(1);
    assertThat(operation.at("/result/digest").asText()).isEqualTo(digests.get("a"));
    assertThat(deploys.machines())
        .hasSize(2)
        .allSatisfy(
            machine -> {
              assertThat(machine.routed()).isTrue();
              assertThat(machine.leaseHolder()).isNull();
              assertThat(machine.config().env()).containsEntry("MODE", "live");
              assertThat(machine.metadata())
                  .containsEntry("baton_phase", "active")
                  .containsEntry("fly_platform_version", "v2")
                  .containsEntry("fly_process_group", "app");
              assertThat(machine.metadata().get("baton_image")).endsWith("@" + digests.get("a"));
            });
  }

  @Test
  void theNewSetIsRoutedAndMarkedBeforeTheOldIsCordonedStoppedAndDeleted() {
    List<String> old = release(ask("a", 2));
    JsonNode operation = succeeded(deploys.deploy(ask("b", 2)));
    List<String> fresh = ids(operation);

    fresh.forEach(id -> assertThat(doneTo(id)).containsExactly(Action.CREATE, UNCORDON, METADATA));
    old.forEach(id -> assertThat(doneTo(id)).containsExactly(CORDON, METADATA, STOP, DELETE));
    assertThat(operation.at("/result/overlapSeconds").asDouble()).isBetween(2.0, 6.0);
    assertThat(changes(DELETE)).noneMatch(change -> change.mutation().forced());
    assertThat(Duration.between(changes(UNCORDON).get(1).at(), changes(METADATA).get(0).at()))
        .isGreaterThanOrEqualTo(Ask.SETTLE);
    assertThat(changes(METADATA).subList(0, 2))
        .extracting(DeployWorld.Change::id)
        .containsExactly(fresh.get(1), fresh.get(0));
    assertOneGeneration();
  }

  @Test
  void theSameImageByDigestAgainChangesNothingAtAll() {
    Ask pinned = Ask.of("shop@" + digests.get("a"), 2);
    List<String> old = release(pinned);
    JsonNode again =
        succeeded(deploys.deploy(pinned.with("healthTimeout", "10s").without("count")));

    assertThat(again.at("/result/unchanged").asBoolean()).isTrue();
    assertThat(ids(again)).isEqualTo(old);
    assertThat(deploys.changes()).isEmpty();
  }

  @Test
  void anUnmovedTagIsToldByAProbeThatIsNeverLaunched() {
    List<String> old = release(ask("a", 2));
    JsonNode again = succeeded(deploys.deploy(ask("a", 2)));

    assertThat(again.at("/result/unchanged").asBoolean()).isTrue();
    assertThat(changes(DELETE)).singleElement().matches(it -> !it.mutation().before().proved());
    assertUntouched(old);
    assertOneGeneration();
  }

  @Test
  void aMovedTagIsANewRelease() {
    release(ask("a", 2));
    String moved = deploys.push("shop:a", true, Duration.ofSeconds(1));

    assertThat(succeeded(deploys.deploy(ask("a", 2))).at("/result/release").asInt()).isEqualTo(2);
    assertThat(deploys.machines()).hasSize(2).allMatch(machine -> machine.digest().equals(moved));
  }

  @Test
  void aTagThatMovesDuringTheDeployDoesNotSplitTheRelease() {
    faults.nth(2, CREATE, new Fault.Meanwhile(() -> deploys.push("shop:a", true, Duration.ZERO)));
    release(ask("a", 3));

    assertThat(deploys.machines())
        .hasSize(3)
        .allMatch(machine -> machine.digest().equals(digests.get("a")));
  }

  @Test
  void anotherConfigCountRegionOrSecretIsANewRelease() {
    Ask ask = ask("a", 1);
    release(ask);
    List<UnaryOperator<Ask>> changes =
        List.of(
            it -> it.toml(Ask.WEB.replace("live", "test")),
            it -> it.with("count", 2),
            it -> it.with("regions", List.of("ams")),
            it -> {
              user("POST", "/secrets", "{\"values\":{\"KEY\":\"one\"}}");
              return it;
            },
            it -> it.with("secretsVersion", 1));
    int number = 1;
    for (UnaryOperator<Ask> change : changes) {
      ask = change.apply(ask);
      release(ask);
      assertThat(deploys.record().release().number()).isEqualTo(++number);
    }
    assertThat(deploys.machines()).allMatch(machine -> machine.secretsVersion() == 1);
    assertThat(deploys.deploy(ask).at("/result/unchanged").asBoolean()).isTrue();
  }

  @Test
  void whatFlyReadsBackNormalisedIsComparedByValue() {
    String toml = "kill_timeout = 90\n" + Ask.IDLING.replace("\"2s\"", "\"120s\"");
    List<String> old = release(ask("a", 1).toml(toml));
    String respelt =
        toml.replace("90", "\"1m30s\"").replace("\"120s\"", "120000").replace("\"stop\"", "true");
    world.runFor(Duration.ofMinutes(1));

    assertThat(machine(old.get(0)).config().json().at("/services/0/checks/0/interval").asText())
        .isEqualTo("1m0s");
    assertThat(deploys.deploy(ask("a", 1).toml(respelt)).at("/result/unchanged").asBoolean())
        .isTrue();
  }

  @Test
  void aMachineThatWasEditedByHandIsReplaced() {
    List<String> old = release(ask("a", 2));
    updateConfig(old.get(0), config -> config.withObjectProperty("env").put("DEBUG", "1"));

    assertThat(release(ask("a", 2))).doesNotContainAnyElementsOf(old);
    assertOneGeneration();
  }

  @Test
  void anUnchangedReleaseThatIsDownIsStartedAndOneThatIsUnhealthyFails() {
    List<String> old = release(ask("a", 2));
    user("POST", "/machines/" + old.get(0) + "/stop", "{}");
    world.runFor(Duration.ofSeconds(5));
    JsonNode mended = succeeded(deploys.deploy(ask("a", 2)));

    assertThat(mended.at("/result/release").asInt()).isEqualTo(1);
    assertThat(doneTo(old.get(0))).containsExactly(Action.START);
    deploys.fly().hosts().setHealthy(old.get(1), false);
    world.runFor(Duration.ofSeconds(5));
    failed(deploys.deploy(ask("a", 2)), "unhealthy");
    assertThat(existing()).containsExactlyInAnyOrderElementsOf(old);
  }

  @Test
  void replicasGoRoundTheRegionsAndLaterDeploysKeepCountPlaceAndSize() {
    String sized = Ask.WEB + "[[vm]]\nmemory = \"1gb\"\n";
    release(ask("a", 3).toml(sized).with("regions", List.of("ams", "syd")));
    JsonNode next = succeeded(deploys.deploy(ask("b", 1).without("count")));

    assertThat(next.at("/result/machines").findValuesAsText("region"))
        .containsExactly("ams", "syd", "ams");
    assertThat(deploys.machines())
        .allMatch(it -> it.config().json().at("/guest/memory_mb").asInt() == 1024);
  }

  @Test
  void namesAreShortUniqueAndCarryTheOperation() {
    String groups =
        "[processes]\n"
            + "a_very_long_process_group_name_1 = \"x\"\n"
            + "a_very_long_process_group_name_2 = \"y\"\n";
    JsonNode operation = succeeded(deploys.deploy(ask("a", 2).toml(Ask.WEB + groups)));

    assertThat(deploys.machines())
        .extracting(MachineView::name)
        .hasSize(4)
        .doesNotHaveDuplicates()
        .allMatch(
            name ->
                name.matches("[a-z0-9-]{1,30}")
                    && name.contains(operation.path("id").asText().substring(3, 11)));
  }

  @Test
  void groupsWithSimilarNamesKeepTheirOwnMachinesAcrossNewSecrets() {
    String toml =
        Ask.WEB.replace("8080", "8080\nprocesses = [\"web\", \"web-admin\"]")
            + "[processes]\nweb = \"serve\"\nweb-admin = \"admin\"\n";
    List<String> old = release(ask("a", 1).toml(toml).with("counts", Map.of("web", 3)));
    user("POST", "/secrets", "{\"values\":{\"KEY\":\"two\"}}");

    assertThat(release(ask("a", 1).toml(toml).without("count"))).doesNotContainAnyElementsOf(old);
    assertThat(deploys.machines())
        .extracting(
            it ->
                it.metadata().get("fly_process_group")
                    + " "
                    + it.config().json().at("/init/cmd/0").asText())
        .containsExactlyInAnyOrder("web serve", "web serve", "web serve", "web-admin admin");
    assertOneGeneration();
  }

  @Test
  void aGroupWithNoServiceStartsOnlyOnceTheOthersAreProved() {
    deploys.deploy(ask("broken", 1).toml(Ask.WITH_WORKER).with("healthTimeout", "5s"));
    assertThat(changes(Action.CREATE))
        .singleElement()
        .matches(it -> it.mutation().after().name().startsWith("web"));

    release(ask("a", 1).toml(Ask.WITH_WORKER));
    assertThat(deploys.machines()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[processes]\nworker = 'work'",
        "[[services]]\n"
            + "protocol = 'udp'\n"
            + "internal_port = 53\n"
            + "[[services.ports]]\n"
            + "port = 53\n"
            + "[checks.up]\n"
            + "type = 'tcp'\n"
            + "port = 53"
      })
  void anAppOfWorkersOrOfUdpNeedsNoServiceCheck(String toml) {
    assertThat(release(ask("a", 1).toml(toml).with("app", Ask.APP))).hasSize(1);
  }

  @Test
  void aWorkerThatKeepsExitingFailsTheDeploy() {
    String id = deploys.start(ask("a", 1).toml(Ask.WITH_WORKER).with("healthTimeout", "20s"));
    deploys.runToStep(id, "prove-workers");
    String worker = changes(Action.CREATE).get(1).id();
    for (int crash = 0; crash < 10; crash++) {
      world.runFor(Duration.ofSeconds(4));
      deploys.fly().hosts().crash(worker);
    }

    assertThat(failed(deploys.follow(id), "unhealthy")).contains(worker);
    assertThat(existing()).isEmpty();
  }

  @Test
  void aWorkerFirstSeenUpAfterItsHealthTimeoutIsStillWatched() {
    Ask ask = ask("a", 1).toml(Ask.WITH_WORKER).with("healthTimeout", "20s").with("keepOld", "1h");
    deploys.deploy(ask);
    deploys.deploy(ask.with("image", "shop:b"));
    String id = deploys.requestRollback("{}", "back").id();
    deploys.runToStep(id, "prove-workers");
    world.runUntil("the worker's start", () -> world.trace().tail(20).contains("it is stopped"));
    world.faults().once(call -> call.is("GET /machines/.*"), Fault.Simple.KILL_BEFORE);

    assertThat(deploys.follow(id).path("state").asText()).isEqualTo("succeeded");
    assertThat(world.faults().injected()).isOne();
  }

  @Test
  void containersAreDeployedByTheirPinsInAnyOrder() {
    List<String> old = release(containers("a", "b"));
    assertThat(machine(old.get(0)).metadata()).containsEntry("baton_protocol", "2");
    Ask reordered = containers("a", "b");
    ArrayNode list = (ArrayNode) reordered.body().at("/machineConfig/containers");
    list.add(list.remove(0));

    assertThat(deploys.deploy(reordered).at("/result/unchanged").asBoolean()).isTrue();
    assertThat(deploys.changes()).isEmpty();
    assertThat(release(containers("a", "c"))).doesNotContainAnyElementsOf(old);
    assertOneGeneration();
  }

  @Test
  void changedContainerImagesAreAmbiguousBeforeADeployAndSpareTheMachineDuringOne() {
    String old = release(containers("a", "b")).get(0);
    String id = deploys.start(containers("a", "c"));
    deploys.runToStep(id, "settle");
    updateConfig(
        old,
        config ->
            ((ObjectNode) config.at("/containers/0")).put("image", "shop@" + digests.get("c")));

    assertThat(warnings(succeeded(deploys.follow(id)))).contains(old + " was not removed");
    assertThat(waiting(deploys.deploy(containers("b", "c"))))
        .contains(old + " runs other container images");
    assertUntouched(List.of(old));
  }

  @Test
  void idleMachinesStayIdleAndTheOneThatRunsIsRestoredAndProvedBeforeItIsRouted() {
    List<String> old = release(idling("a", 3));
    assertThat(deploys.machines())
        .filteredOn(MachineView::routed)
        .extracting(MachineView::id)
        .containsExactly(old.get(0));
    user("POST", "/machines/" + old.get(2) + "/start", "");
    autostop(old.get(0));
    Instant start = now();
    List<String> fresh = ids(succeeded(deploys.deploy(idling("b", 3))));

    assertThat(since(start)).isLessThan(Duration.ofSeconds(30));
    assertThat(fresh)
        .extracting(id -> machine(id).state())
        .containsExactly("created", "created", "started");
    assertThat(changes(Action.CREATE).get(0).id()).isEqualTo(fresh.get(2));
    assertThat(changes(Action.CREATE))
        .extracting(it -> it.mutation().after().config().autostop())
        .containsExactly("off", "stop", "stop");
    assertThat(doneTo(fresh.get(2))).containsExactly(Action.CREATE, UPDATE, UNCORDON, METADATA);
    assertThat(machine(fresh.get(2)).config().autostop()).isEqualTo("stop");
    assertThat(doneTo(old.get(0))).containsExactly(DELETE);
  }

  @Test
  void theMinimumRunsEvenIfNothingRanBefore() {
    release(ask("a", 4).toml(Ask.IDLING.replace("8080", "8080\nmin_machines_running = 2")));

    assertThat(deploys.machines()).filteredOn(MachineView::routed).hasSize(2);
  }

  @Test
  void anUnchangedReleaseThatIsAllIdleIsLeftAsleep() {
    List<String> old = release(idling("a", 2));
    autostop(old.get(0));

    assertThat(deploys.deploy(idling("a", 2)).at("/result/unchanged").asBoolean()).isTrue();
    assertUntouched(old);
  }

  @Test
  void aProvedMachineThatTheProxyStopsIsStillGood() {
    String id = deploys.start(idling("a", 1));
    deploys.runToStep(id, "settle");
    autostop(existing().get(0));

    succeeded(deploys.follow(id));
    assertThat(changes(Action.START)).isEmpty();
  }

  @Test
  void candidatesBootSideBySideUpToTheConcurrencyAndWithinTheRateLimits() {
    deploys.push("shop:slow", true, Duration.ofSeconds(10));
    assertThat(mostUnproved(ask("slow", 8))).isEqualTo(8);
    assertThat(mostUnproved(ask("slow", 9).with("concurrency", 3))).isEqualTo(3);
    assertThat(deploys.fly().api().rateLimited()).isZero();
  }

  @Test
  void aHundredReplicasKeepTheClaimSmallAndEveryStepInItsTime() {
    release(ask("a", 100));
    deploys.fly().setLatency(Duration.ofMillis(250));
    String id = deploys.start(ask("b", 100));
    deploys.runToStep(id, "create");
    while (!world.api().get("/v1/operations/" + id).body().path("committed").asBoolean()) {
      // Only a machine that has just been created may be without a lease.
      assertThat(deploys.machines()).filteredOn(it -> it.leaseHolder() == null).hasSizeLessThan(2);
      world.runFor(Duration.ofSeconds(5));
    }

    JsonNode operation = succeeded(deploys.follow(id));

    assertThat(ids(operation)).hasSize(100);
    assertThat(timeline(operation.path("id").asText()))
        .noneMatch(line -> line.startsWith("Resumed"));
    assertThat(world.claims().largestClaim()).isLessThan(100_000);
    assertThat(deploys.fly().api().rateLimited()).isZero();
    System.out.println("100 replicas: largest claim " + world.claims().largestClaim() + " bytes");
    assertOneGeneration();
  }

  private long mostUnproved(Ask ask) {
    String id = deploys.start(ask);
    AtomicLong most = new AtomicLong();
    world.runUntil(
        "the end",
        () -> {
          most.accumulateAndGet(
              deploys.machines().stream().filter(it -> !it.proved()).count(), Math::max);
          return world.claims().outcome(id).isPresent();
        });
    world.runFor(Duration.ofSeconds(5));
    return most.get();
  }
}
