package dev.baton.simulator.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.simulator.Fault;
import dev.baton.standin.model.MachineView;
import dev.baton.standin.model.Mutation.Action;
import dev.baton.standin.model.VolumeView;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Groups with a volume are updated in place. */
class VolumesTest extends DeployFixture {
  private static final String WORKER_WITH_VOLUME =
      Ask.WITH_WORKER
          + "[mounts]\nsource = \"data\"\ndestination = \"/data\"\nprocesses = [\"worker\"]\n";

  @Test
  void aFirstDeployUsesAFreeVolumeOfItsNameAndCreatesTheRest() {
    String free = freeVolume("syd");
    user("POST", "/volumes", "{\"name\":\"other\",\"region\":\"syd\",\"size_gb\":1}");
    JsonNode operation = succeeded(deploys.deploy(stateful("a", 2)));

    assertThat(operation.at("/result/volumes")).hasSize(1);
    assertThat(volumes())
        .filteredOn(it -> it.attachedMachine() != null)
        .extracting(VolumeView::id)
        .hasSize(2)
        .contains(free);
  }

  @Test
  void machinesAreDrainedUpdatedProvedAndRoutedOneAtATime() {
    List<String> old = release(stateful("a", 3));
    List<VolumeView> before = volumes();
    JsonNode operation = succeeded(deploys.deploy(stateful("b", 1).without("count")));

    assertThat(ids(operation)).isEqualTo(old);
    assertThat(
            deploys.changes().stream()
                .filter(
                    it ->
                        Set.of(Action.CORDON, Action.UPDATE, Action.UNCORDON).contains(it.action()))
                .map(DeployWorld.Change::id))
        .containsExactlyElementsOf(old.stream().flatMap(id -> Stream.of(id, id, id)).toList());
    assertThat(deploys.machines()).allMatch(it -> it.digest().equals(digests.get("b")));
    assertThat(volumes()).isEqualTo(before);
    assertThat(deploys.deploy(stateful("b", 3)).at("/result/unchanged").asBoolean()).isTrue();
  }

  @Test
  void anOnlyMachineIsRestartedWithoutACordon() {
    String id = release(stateful("a", 1)).get(0);
    succeeded(deploys.deploy(stateful("b", 1)));

    assertThat(doneTo(id)).containsExactly(Action.UPDATE, Action.METADATA);
  }

  @Test
  void whenOneFailsAllThatWereUpdatedArePutBackOnTheirOldDigest() {
    List<String> old = release(stateful("a", 3));
    deploys.push("shop:a", false, Duration.ZERO);
    String id = deploys.start(stateful("b", 3));
    world.runUntil("the second update", () -> changes(Action.UPDATE).size() == 2);
    world.runFor(Duration.ofMillis(2500));
    deploys.fly().hosts().setHealthy(old.get(1), false);

    assertThat(failed(deploys.follow(id), "unhealthy"))
        .contains("Put back on their earlier config: 2 machines");
    assertThat(deploys.machines())
        .hasSize(3)
        .allMatch(it -> it.routed() && it.digest().equals(digests.get("a")));
    assertUntouched(List.of(old.get(2)));
  }

  @Test
  void anUpdateThatLandsAfterTheAbortIsRefused() {
    release(stateful("a", 1));
    faults.once(call -> call.is("POST /machines/\\w+"), new Fault.LandLate(Duration.ofMinutes(2)));
    String id = deploys.start(stateful("b", 1));
    world.runUntil("the lost update", () -> faults.injected() == 1);
    signal(id, "abort");

    failed(deploys.follow(id), "aborted");
    assertOneGeneration();
    assertThat(deploys.machines()).allMatch(it -> it.digest().equals(digests.get("a")));
  }

  @Test
  void aSmallerCountOrAnotherNameLeavesTheVolumes() {
    release(stateful("a", 2));
    assertThat(warnings(succeeded(deploys.deploy(stateful("b", 1))))).contains("never deletes");
    release(ask("b", 1).toml(Ask.WITH_VOLUME.replace("\"data\"", "\"fresh\"")));

    assertThat(volumes()).hasSize(3);
    assertOneGeneration();
  }

  @Test
  void aChangedPathOrAnUnreachableHostFailsBeforeAnyChange() {
    List<String> old = release(stateful("a", 1));
    failed(
        deploys.deploy(ask("b", 1).toml(Ask.WITH_VOLUME.replace("/data", "/srv"))),
        "mount_changed");
    deploys.fly().api().setReachable(old.get(0), false);

    assertThat(failed(deploys.deploy(stateful("b", 1)), "host_unreachable"))
        .contains("--leave " + old.get(0));
    assertThat(deploys.changes()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"LOSE_REPLY", "KILL_AFTER", "KILL_BEFORE"})
  void aVolumeWhoseCreateGotNoAnswerIsNotCreatedTwice(Fault.Simple fault) {
    faults.once(call -> call.is("POST /volumes"), fault);
    succeeded(deploys.deploy(stateful("a", 1)));

    assertThat(volumes()).hasSize(1);
  }

  @Test
  void aSlowStartDoesNotShortenTheLookForAVolumeThatLandsLate() {
    faults.always(call -> call.is("GET /volumes"), ERROR_500);
    String id = deploys.start(stateful("a", 1));
    world.runUntil("the first list of volumes", () -> faults.injected() == 1);
    world.runFor(Duration.ofMinutes(1));
    faults.clear();
    faults.once(call -> call.is("POST /volumes"), new Fault.LandLate(Duration.ofSeconds(20)));

    succeeded(deploys.follow(id));

    assertOneGeneration();
    assertThat(volumes()).hasSize(1);
  }

  @Test
  void aVolumeThatNeverShowsIsAskedForAgainWithAWarning() {
    faults.once(call -> call.is("POST /volumes"), ERROR_500);

    assertThat(warnings(succeeded(deploys.deploy(stateful("a", 1))))).contains("got no answer");
    assertThat(volumes()).hasSize(1);
  }

  @Test
  void aStatelessGroupIsProvedBeforeTheOneWithAVolumeIsTouched() {
    List<String> old = release(ask("a", 1).toml(WORKER_WITH_VOLUME));
    failed(deploys.deploy(ask("broken", 1).toml(WORKER_WITH_VOLUME)), "unhealthy");
    assertUntouched(old);

    assertThat(release(ask("b", 1).toml(WORKER_WITH_VOLUME)))
        .contains(old.get(1))
        .doesNotContain(old.get(0));
    assertThat(ids(succeeded(deploys.rollback("{}")))).contains(old.get(1));
    assertThat(deploys.machines()).allMatch(it -> it.digest().equals(digests.get("a")));
  }

  @Test
  void aMachineThatCannotBePutBackHoldsUpNeitherTheOthersNorTheApp() {
    List<String> old = release(stateful("a", 3));
    String id = deploys.start(stateful("b", 3));
    world.runUntil("the second update", () -> changes(Action.UPDATE).size() == 2);
    deploys.fly().api().setReachable(old.get(1), false);
    old.forEach(deploys.checker()::excuse);

    assertThat(failed(deploys.follow(id), "unhealthy"))
        .contains("Possibly on the new config or cordoned");
    assertThat(machine(old.get(0)).digest()).isEqualTo(digests.get("a"));
  }

  @Test
  void aMachineWhoseUpdateIsRefusedIsRoutedAgain() {
    release(stateful("a", 2));
    faults.always(call -> call.is("POST /machines/\\w+"), new Fault.Answer(422, "", false));

    failed(deploys.deploy(stateful("b", 2)), "fly_rejected");
    assertThat(deploys.machines()).allMatch(MachineView::routed);
  }

  @Test
  void aRenamedGroupIsRefusedRatherThanGivenAnEmptyVolume() {
    release(stateful("a", 1));

    failed(
        deploys.deploy(ask("b", 1).toml(Ask.WITH_VOLUME + "[processes]\nweb = \"serve\"\n")),
        "mount_changed");
    assertThat(deploys.changes()).isEmpty();
  }

  @Test
  void dataThatStaysInAnotherRegionIsNamed() {
    String free = freeVolume("syd");

    assertThat(warnings(deploys.deploy(stateful("a", 1).with("regions", List.of("ams")))))
        .contains(free + " is not used");
    assertThat(warnings(deploys.deploy(stateful("b", 1).with("regions", List.of("iad")))))
        .contains("stays in ams");
  }

  @Test
  void aGroupThatComesBackToItsVolumeIsNotToldThatItIsUnused() {
    release(ask("a", 1).toml(WORKER_WITH_VOLUME).with("regions", List.of("ams")));
    release(ask("b", 1).toml(WORKER_WITH_VOLUME).with("regions", List.of("iad")));
    release(ask("c", 1).with("keepOld", "1h"));

    JsonNode rollback = succeeded(deploys.rollback("{}"));

    assertThat(timeline(rollback.path("id").asText()))
        .anyMatch(it -> it.startsWith("Using free volume"));
    assertThat(warnings(rollback)).doesNotContain("is not used");
  }

  @Test
  void aGroupThatComesBackGoesToItsRegionsAndNamesAVolumeElsewhere() {
    release(ask("a", 2).toml(WORKER_WITH_VOLUME).with("regions", List.of("ams", "iad")));
    release(ask("b", 2));
    VolumeView lost =
        volumes().stream().filter(it -> it.region().equals("ams")).findAny().orElseThrow();
    user("DELETE", "/volumes/" + lost.id(), "");
    String elsewhere = freeVolume("syd");

    JsonNode rollback = succeeded(deploys.rollback("{}"));

    assertThat(regionsInUse()).containsExactlyInAnyOrder("ams", "iad");
    assertThat(warnings(rollback)).contains(elsewhere + " is not used");
  }

  @Test
  void aFreeVolumeGoesToTheReplicaOfItsOwnRegion() {
    release(stateful("a", 2).with("regions", List.of("ams", "iad")));
    freeVolume("iad");

    release(stateful("b", 4));

    assertThat(regionsInUse()).containsExactlyInAnyOrder("ams", "ams", "iad", "iad");
    assertThat(volumes()).hasSize(4);
  }

  @Test
  void anUpdatedMachineCanWakeWhileTheNextRestarts() {
    String toml = Ask.IDLING + Ask.WITH_VOLUME.substring(Ask.WEB.length());
    List<String> old = release(ask("a", 2).toml(toml));
    deploys.start(ask("b", 2).toml(toml));
    world.runUntil("the second cordon", () -> changes(Action.CORDON).size() == 2);

    assertThat(machine(old.get(0)).leaseHolder()).isNull();
  }

  @Test
  void anApprovalSaysThatTheirImageHasNotBeenTried() {
    release(stateful("a", 1));

    assertThat(waiting(deploys.deploy(stateful("b", 1).with("requireApproval", true))))
        .contains("no traffic yet: 0 machines", "Not tried yet");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCordonThatLandsMinutesLateTakesNoMachineOutOfService(boolean abort) {
    release(stateful("a", 2));
    faults.once(call -> call.is(".*/cordon"), new Fault.LandLate(Duration.ofSeconds(150)));
    String id = deploys.start(stateful("b", 2));
    world.runUntil("the lost cordon", () -> faults.injected() == 1);
    if (abort) {
      signal(id, "abort");
    }
    deploys.follow(id);

    assertOneGeneration();
    assertThat(deploys.machines()).allMatch(MachineView::routed);
  }

  private static Ask stateful(String tag, int count) {
    return ask(tag, count).toml(Ask.WITH_VOLUME);
  }

  private String freeVolume(String region) {
    String body = "{\"name\":\"data\",\"region\":\"%s\",\"size_gb\":3}".formatted(region);
    return user("POST", "/volumes", body).path("id").asText();
  }

  private Stream<String> regionsInUse() {
    return volumes().stream().filter(it -> it.attachedMachine() != null).map(VolumeView::region);
  }

  private List<VolumeView> volumes() {
    return deploys.fly().api().volumes(Ask.APP);
  }
}
