package dev.baton.simulator.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.simulator.Api;
import dev.baton.simulator.Fault;
import dev.baton.standin.gce.ComputeState.Resize;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lists that are short, doubts that pass, and doubts that must not. */
class CensusTest extends CapacityFixture {
  @Test
  void deletingTheVmsThatAShortListShowsDoesNotPassForDeletingAll() {
    grant(ask());
    String hidden = capacity.vms().get(1);
    habits.unlisted.add(hidden);

    assertThat(message(fails(capacity.release(NAME, "delete"), "vms_unknown")))
        .contains("only some", "may still bill")
        .doesNotContain("No VM was deleted");
    assertThat(capacity.vms()).containsExactly(hidden);
    assertThat(capacity.show(NAME).at("/grant/billing").asBoolean()).isTrue();

    habits.unlisted.clear();
    succeeds(capacity.release(NAME, "delete"));
    assertThat(capacity.vms()).isEmpty();
  }

  @Test
  void aShortListIsNoObstacleOnceEachVmHasBeenSeenDeleting() {
    grant(ask());
    habits.operationsTake = Duration.ofSeconds(10);
    capacity.google().addInstance(CapacityWorld.GPUS, "unrelated", Long.MAX_VALUE);
    habits.unlisted.addAll(List.of("unrelated", capacity.vms().get(1)));
    Api.Reply release = capacity.release(NAME, "delete");
    world.runFor(Duration.ofMinutes(1));
    habits.unlisted.retainAll(List.of("unrelated"));

    succeeds(release);

    assertThat(capacity.vms()).containsExactly("unrelated");
  }

  @Test
  void aRequestThatTheSizeDoesNotCountYetHidesNoUnlistedVm() {
    grant(ask());
    habits.unlisted.addAll(capacity.vms());
    habits.creatingFor = Duration.ofMinutes(1);
    capacity.request(CapacityWorld.ask("other").put("giveUpAfter", "1h"));
    world.runFor(Duration.ofSeconds(5));

    assertThat(message(fails(capacity.release(NAME, "delete"), "vms_unknown")))
        .contains("may still bill");
  }

  @Test
  void vmsThatAreListedBeforeTheirRequestSucceedsHideNoUnlistedOne() {
    grant(ask());
    world.runFor(Duration.ofHours(1));
    habits.unlisted.addAll(capacity.vms());
    habits.successShowsAfter = Duration.ofMinutes(20);
    grantToAColleague();

    assertThat(message(fails(capacity.release(NAME, "delete"), "vms_unknown")))
        .contains("may still bill");
  }

  @Test
  void aRequestThatStillWaitsCastsNoDoubt() {
    Api.Reply reply = queue(ask());
    capacity.plant(CapacityWorld.GPUS, "theirs", "", 2);
    capacity.requests().get(0).grantAt = now().plusSeconds(10).toEpochMilli();

    assertThat(succeeds(reply).at("/result/grant/known").asBoolean()).isTrue();
  }

  @Test
  void aVmThatIsAddedBetweenTwoReadsHidesNoUnlistedOne() {
    grant(ask().put("vms", 1));
    habits.unlisted.addAll(capacity.vms());
    Runnable add = () -> capacity.google().addInstance(CapacityWorld.GPUS, "new", Long.MAX_VALUE);
    world.faults().once(call -> call.is(".*listManagedInstances"), new Fault.Meanwhile(add));

    assertThat(message(fails(capacity.release(NAME, "delete"), "vms_unknown")))
        .contains("may still bill");
    assertThat(capacity.vms()).contains("new");
  }

  @Test
  void aListThatLagsForMinutesIsWaitedFor() {
    habits.vmsShowAfter = Duration.ofMinutes(4);

    assertThat(grant(ask()).at("/result/grant/known").asBoolean()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"lag", "outage", "unrelated"})
  void aDoubtThatHasPassedDoesNotStopADelete(String trouble) {
    Api.Reply reply = queue(ask());
    capacity.google().addInstance(CapacityWorld.GPUS, "unrelated", Long.MAX_VALUE);
    switch (trouble) {
      case "lag" -> habits.vmsShowAfter = Duration.ofMinutes(30);
      case "unrelated" -> habits.unlisted.add("unrelated");
      default ->
          world
              .faults()
              .always(call -> call.is(".*listManagedInstances"), new Fault.Answer(503, "", false));
    }
    grantInDoubt(reply);
    world.faults().clear();
    habits.unlisted.clear();
    world.runFor(Duration.ofHours(1));
    assertThat(
            world
                .api()
                .post("/v1/capacity/train/release", "{\"vms\":\"delete\",\"dryRun\":true}")
                .body()
                .path("summary")
                .asText())
        .startsWith("Would look at the group again");

    succeeds(capacity.release(NAME, "delete"));

    assertThat(capacity.vms()).containsExactly("unrelated");
  }

  @Test
  void aRequestMadeLongAfterTheGrantIsNoRivalAtTheSecondLook() {
    habits.vmsShowAfter = Duration.ofMinutes(30);
    grantInDoubt(queue(ask()));
    world.runFor(Duration.ofHours(1));
    habits.vmsShowAfter = Duration.ZERO;
    grantToAColleague();
    List<String> theirs = capacity.vms().subList(2, 4);

    succeeds(capacity.release(NAME, "delete"));

    assertThat(capacity.vms()).isEqualTo(theirs);
  }

  @Test
  void aSecondLookDoesNotGoByCountAlone() {
    habits.tellsTermination = false;
    habits.vmsShowAfter = Duration.ofMinutes(30);
    grantInDoubt(queue(ask()));
    habits.vmsShowAfter = Duration.ZERO;

    assertThat(message(fails(capacity.release(NAME, "delete"), "vms_unknown")))
        .contains("no time of deletion");
    assertThat(capacity.vms()).hasSize(2);
  }

  @Test
  void aRivalIsNotForgottenOnceItsRequestAndOurVmsAreGone() {
    capacity.plant(CapacityWorld.GPUS, "theirs", "", 2);
    habits.vmsShowAfter = Duration.ofMinutes(30);
    grantInDoubt(queue(ask()));
    world.runFor(Duration.ofHours(1));
    capacity.google().state().instances.subList(2, 4).clear();
    Resize theirs = capacity.requests().remove(0);

    fails(capacity.release(NAME, "delete"), "vms_unknown");

    assertThat(capacity.google().state().instances)
        .extracting(it -> it.madeBy())
        .containsExactly(theirs.id, theirs.id);
  }

  @Test
  void aVmThatFittedAndHasGoneIsNotMadeUpForByAnother() {
    Api.Reply reply = queue(ask());
    long fitting = now().plus(Duration.ofHours(8)).toEpochMilli();
    capacity.google().addInstance(CapacityWorld.GPUS, "by-hand", fitting);
    habits.unlisted.add("by-hand");
    grantInDoubt(reply);
    capacity.google().state().instances.remove(1);
    habits.unlisted.clear();

    fails(capacity.release(NAME, "delete"), "vms_unknown");

    assertThat(capacity.vms()).hasSize(2).contains("by-hand");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRivalThatRanOutDuringTheWaitCastsNoDoubt(boolean tellsTermination) {
    habits.tellsTermination = tellsTermination;
    Api.Reply reply = queue(ask());
    grantToAColleague();
    world.runFor(Duration.ofHours(11));
    capacity.google().freeCapacity();

    assertThat(succeeds(reply).at("/result/grant/known").asBoolean()).isTrue();
    succeeds(capacity.release(NAME, "delete"));
    assertThat(capacity.vms()).isEmpty();
  }

  @Test
  void anOldRequestThatWasGrantedOnlyNowIsStillARival() {
    capacity.plant(CapacityWorld.GPUS, "theirs", "", 2);
    Api.Reply reply = queue(ask());
    world.runFor(Duration.ofHours(11));
    capacity.google().freeCapacity();
    capacity.google().state().instances.subList(2, 4).clear();

    assertThat(succeeds(reply).at("/result/grant/doubt").asText()).contains("theirs was granted");
  }

  @Test
  void anEarlyRivalWhoseLongerRunEndsWithOursIsStillARival() {
    Api.Reply reply = queue(ask().put("runFor", "2h"));
    grantToAColleague();
    world.runFor(Duration.ofHours(6));
    capacity.google().freeCapacity();
    capacity.google().state().instances.subList(2, 4).clear();

    assertThat(succeeds(reply).at("/result/grant/doubt").asText()).contains("theirs was granted");
  }

  private void grantInDoubt(Api.Reply reply) {
    capacity.google().freeCapacity();
    JsonNode grant = succeeds(reply).at("/result/grant");
    assertThat(grant.path("known").asBoolean(true)).isFalse();
  }

  /** Two VMs for eight hours. */
  private void grantToAColleague() {
    habits.grantAfter = Duration.ZERO;
    capacity.plant(CapacityWorld.GPUS, "theirs", "", 2);
    world.runFor(Duration.ofSeconds(5));
  }
}
