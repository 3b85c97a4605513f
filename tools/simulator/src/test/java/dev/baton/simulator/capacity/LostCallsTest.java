package dev.baton.simulator.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Gate;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inserts whose fate is unknown, and requests that Google has forgotten. */
class LostCallsTest extends CapacityFixture {
  private static final Fault UNAVAILABLE =
      new Fault.Answer(503, "{\"error\":{\"code\":503}}", false);

  @Test
  void anInsertWhoseReplyIsLostIsFoundAndNotSentAgain() {
    world.faults().once(INSERT, Fault.Simple.LOSE_REPLY);
    queue(ask());

    capacity.follow(capacity.release(NAME, null));

    assertThat(writes()).containsExactly("insert", "cancel", "delete");
  }

  @Test
  void anInsertThatLandsLateMeetsItsRepeatEvenIfGoogleKeepsNoRequestId() {
    habits.requestIdsLast = Duration.ZERO;
    world.faults().once(INSERT, new Fault.LandLate(Duration.ofMinutes(2)));
    grant(ask());
    succeeds(capacity.release(NAME, "delete"));
    world.runToRest();

    assertThat(writes())
        .as("the finished request keeps the name")
        .containsExactly("insert", "deleteInstances", "insert");
    assertThat(capacity.requests()).hasSize(1);

    succeeds(capacity.release(NAME, null));
    assertThat(capacity.requests().get(0).gone).isTrue();
  }

  @Test
  void aRequestIdKeepsOutARepeatOfAnInsertThatWasCancelledAndDeletedByHand() {
    lostInsertIsRemovedByHand(this);

    fails(capacity.request(ask()), "not_resolved");

    assertThat(writes()).containsExactly("insert", "insert");
    assertThat(capacity.requests()).hasSize(1);
  }

  static void lostInsertIsRemovedByHand(CapacityFixture test) {
    test.habits.creatingFor = Duration.ZERO;
    test.habits.operationsTake = Duration.ZERO;
    test.world.faults().once(INSERT, Fault.Simple.LOSE_REPLY);
    test.world
        .faults()
        .once(
            READ.and(call -> !test.capacity.requests().isEmpty()),
            new Fault.Meanwhile(
                () -> {
                  test.capacity.byHand(
                      "POST", CapacityWorld.GPUS, "/resizeRequests/train/cancel", "");
                  test.capacity.byHand("DELETE", CapacityWorld.GPUS, "/resizeRequests/train", "");
                }));
  }

  @ParameterizedTest
  @CsvSource({"8h, 2", "10m, 25"})
  void anInsertIsNotRepeatedOnceGoogleMayHaveGrantedAndForgottenIt(String runFor, int hoursDown) {
    Api.Reply reply = grantedAndForgottenUnseen(this, runFor, hoursDown);

    assertThat(message(fails(reply, "not_resolved")))
        .contains("could buy twice", "may have been granted");
    assertThat(capacity.show(NAME).path("mayHaveBeenGranted").asBoolean()).isTrue();
    assertThat(world.api().get("/v1/attention").body().toString())
        .contains("capacity.doubt:train", "granted unseen");
    refused(
        capacity.request(ask().put("runFor", runFor)),
        409,
        "needs_consent",
        "baton capacity release train");
    refused(
        capacity.request(ask().put("runFor", runFor).put("earlierVms", "keep")),
        409,
        "needs_consent",
        "release train");
    assertThat(capacity.requests()).hasSize(1);

    assertThat(succeeds(capacity.release(NAME, "delete")).at("/warnings/0").asText())
        .contains("cannot tell");
    assertThat(world.api().get("/v1/attention").body().path("attention")).isEmpty();
    habits.purgeAfter = Duration.ofDays(14);
    succeeds(capacity.request(ask().put("runFor", runFor)));
  }

  static Api.Reply grantedAndForgottenUnseen(CapacityFixture test, String runFor, int hoursDown) {
    test.habits.grantAfter = Duration.ofSeconds(30);
    test.habits.purgeAfter = Duration.ofHours(1);

    test.world.faults().once(INSERT, new Fault.Answer(503, "", true));
    test.world
        .faults()
        .always(
            call -> call.port() == Call.Port.QUEUE && !test.capacity.requests().isEmpty(),
            Fault.Simple.DROP);

    Api.Reply reply = test.capacity.request(ask().put("runFor", runFor).put("giveUpAfter", "3d"));
    test.world.runUntil("the insert", () -> !test.capacity.requests().isEmpty());
    test.outage(Duration.ofHours(hoursDown));
    return reply;
  }

  @Test
  void aQueuedRequestThatIsGrantedAndPurgedUnseenIsRecordedAsAGrant() {
    habits.purgeAfter = Duration.ofMinutes(20);
    habits.grantAfter = Duration.ofMinutes(5);
    Api.Reply reply = queue(ask());
    outage(Duration.ofHours(1));

    JsonNode grant = succeeds(reply).at("/result/grant");

    assertThat(grant.path("instances")).hasSize(2);
    assertThat(grant.path("doubt").asText()).contains("gone before Baton saw it granted");
  }

  @Test
  void aRequestThatIsCancelledAndDeletedByHandIsNotBoughtAgainUnasked() {
    habits.operationsTake = Duration.ZERO;
    Api.Reply reply = queue(ask());
    capacity.byHand("POST", CapacityWorld.GPUS, "/resizeRequests/train/cancel", "");
    capacity.byHand("DELETE", CapacityWorld.GPUS, "/resizeRequests/train", "");

    assertThat(message(fails(reply, "not_granted"))).contains("deleted at Google, not by Baton");
    assertThat(state()).isEqualTo("cancelled");
  }

  @Test
  void aZombiesInsertAfterAReleaseIsCancelled() {
    zombieInsertsAfterRelease(this);
    world.runFor(Duration.ofMinutes(3));

    assertThat(capacity.requests().get(0).state).isEqualTo("CANCELLED");
    assertThat(state()).isEqualTo("released");
  }

  @Test
  void aZombiesInsertThatIsGrantedAtOnceIsRecordedEvenUnderAFreeze() {
    habits.grantAfter = Duration.ZERO;
    zombieInsertsAfterRelease(this);
    world.api().call("PUT", "/v1/apps/default/freeze", Map.of(), "{\"reason\":\"audit\"}");
    world.runFor(Duration.ofMinutes(3));

    assertThat(state()).isEqualTo("granted");
    assertThat(capacity.show(NAME).at("/grant/instances").findValuesAsText("name"))
        .isEqualTo(capacity.vms())
        .hasSize(2);
  }

  static void zombieInsertsAfterRelease(CapacityFixture test) {
    Gate zombie = test.holdInsert();
    test.capacity.request(ask());
    test.world.runUntil("the insert", zombie::isReached);
    assertThat(message(test.capacity.follow(test.capacity.release(NAME, null))))
        .contains("keeps looking");
    test.world.runFor(Duration.ofHours(1));
    zombie.open();
  }

  @Test
  void aReplacementWaitsForAnInsertThatMayStillLand() {
    world.faults().once(INSERT, new Fault.LandLate(Duration.ofMinutes(10)));
    world.faults().times(20, INSERT, UNAVAILABLE);
    capacity.request(ask());
    world.runFor(Duration.ofSeconds(3));
    Api.Reply second = capacity.request(ask().put("zone", "europe-west4-b").put("mig", "spare"));
    world.faults().clear();
    world.runFor(Duration.ofMinutes(9));
    assertThat(capacity.requests()).isEmpty();
    world.runFor(Duration.ofMinutes(7));
    capacity.google().freeCapacity();

    succeeds(second);
    assertThat(capacity.requests())
        .extracting(it -> it.state)
        .containsExactly("CANCELLED", "SUCCEEDED");
  }

  @Test
  void aReplacementStopsIfTheInsertThatItWaitedForIsGranted() {
    Api.Reply second = overtakenByAZombie(ask().put("vms", 3));

    assertThat(message(fails(second, "needs_consent"))).contains("2 VMs exist");
    assertThat(capacity.requests()).hasSize(1);
  }

  @Test
  void theSameRequestTakesThatGrantForItsOwnWhateverItsFlags() {
    Api.Reply second = overtakenByAZombie(ask().put("earlierVms", "delete"));

    assertThat(succeeds(second).at("/result/grant/instances")).hasSize(2);
    assertThat(capacity.requests()).hasSize(1);
  }

  private Api.Reply overtakenByAZombie(ObjectNode later) {
    Gate zombie = holdInsert();
    capacity.request(ask());
    world.runUntil("the insert", zombie::isReached);
    capacity.follow(capacity.release(NAME, null));
    Api.Reply second = capacity.request(later);
    world.runFor(Duration.ofMinutes(1));
    habits.grantAfter = Duration.ZERO;
    zombie.open();
    return second;
  }

  @Test
  void aCancelThatLandsLateDoesNotHitTheNextRequestOfTheName() {
    queue(ask());
    world.faults().once(CANCEL, new Fault.LandLate(Duration.ofMinutes(2)));
    Api.Reply second = queue(ask().put("vms", 3));
    world.runFor(Duration.ofMinutes(3));
    capacity.google().freeCapacity();

    succeeds(second);
    assertThat(writes()).containsExactly("insert", "cancel", "delete", "insert", "cancel");
  }
}
