package dev.baton.simulator.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.state.Order;
import dev.baton.simulator.Api;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Gate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A replacement of a queued request, whose client asks once and is gone. */
class SuccessorTest extends CapacityFixture {
  private static final Duration A_WHILE = Duration.ofMinutes(5);
  private static final JsonNode THREE = ask().put("vms", 3);

  private Api.Reply first;

  @BeforeEach
  void queueTheFirst() {
    first = queue(ask().put("giveUpAfter", "1h"));
  }

  @Test
  void itIsQueuedWithNoClientAndItsKeyFindsItsOperation() {
    Instant asked = now();
    abandon(THREE, "k");
    assertThat(capacity.show(NAME).at("/successor/vms").asInt()).isEqualTo(3);

    world.runFor(A_WHILE);

    JsonNode shown = capacity.show(NAME);
    assertThat(shown.path("operation").asText()).isEqualTo(Order.idFor("k"));
    assertThat(shown.has("successor")).isFalse();
    assertThat(Instant.parse(shown.path("giveUpAt").asText()))
        .isEqualTo(asked.plus(Duration.ofHours(24)));
    capacity.google().freeCapacity();
    succeeds(once(THREE, "k"));
    assertThat(sizes()).containsExactly(2, 3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReleaseDropsItForGood(boolean onceTheFirstHasEnded) {
    abandon(THREE, "k");
    abandon(THREE, "twin");
    if (onceTheFirstHasEnded) {
      fails(first, "aborted");
    }

    succeeds(capacity.release(NAME, null));

    refused(once(THREE, "k"), 409, "called_off", "released train");
    refused(once(THREE, "twin"), 409, "called_off", "released train");
    neverQueued("called_off");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAbortOfTheFirstDropsIt(boolean onceTheFirstHasEnded) {
    abandon(THREE, "k");
    if (onceTheFirstHasEnded) {
      fails(first, "aborted");
    }

    assertThat(abort().status()).isEqualTo(202);
    assertThat(abort().status()).isEqualTo(202);

    neverQueued("called_off");
    JsonNode audit = world.api().get("/v1/audit?action=capacity-call-off&actor=admin").body();
    assertThat(audit.findValuesAsText("outcome")).containsExactly("done");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStartThatHasPassedItsChecksStillLoses(boolean toARelease) {
    abandon(THREE, "k");
    fails(first, "aborted");
    Gate gate = new Gate();
    world.faults().once(call -> call.is("put claim.*"), new Fault.Hold(true, gate));
    world.runUntil("the start", gate::isReached);

    Api.Reply stop = toARelease ? capacity.release(NAME, null) : abort();
    assertThat(stop.status()).isEqualTo(202);
    gate.open();

    neverQueued("called_off");
  }

  @Test
  void oneThatLandsAfterAReleaseIsNotStored() {
    Gate gate = new Gate();
    world
        .faults()
        .once(call -> call.is("put record#capacity-successor.*"), new Fault.Hold(true, gate));
    world.spawn("api", () -> once(THREE, "k"), () -> {});
    world.runUntil("the write", gate::isReached);

    assertThat(capacity.release(NAME, null).status()).isEqualTo(202);
    gate.open();

    world.runFor(A_WHILE);
    assertThat(sizes()).containsExactly(2);
    assertThat(state()).isEqualTo("released");
  }

  @Test
  void aThirdRequestTakesItsPlaceAndNeedsNoClientEither() {
    abandon(THREE, "k");
    abandon(ask().put("vms", 4), "third");

    refused(once(THREE, "k"), 409, "called_off", "a later request");
    refused(once(THREE, "third"), 409, "key_reused", "a different request");
    world.runFor(A_WHILE);

    assertThat(sizes()).containsExactly(2, 4);
    capacity.google().freeCapacity();
  }

  @Test
  void theSameRequestUnderAnotherKeyJoinsIt() {
    abandon(THREE, "k");

    Api.Reply twin = capacity.request(ask().put("vms", 3).put("giveUpAfter", "2h"));

    assertThat(twin.id()).isEqualTo(Order.idFor("k"));
    assertThat(twin.body().at("/warnings/0").asText()).contains("are ignored");
    habits.grantAfter = Duration.ZERO;
    succeeds(twin);
  }

  @Test
  void aGrantThatBeatsTheCancelStillNeedsConsent() {
    world.faults().once(CANCEL, new Fault.Meanwhile(capacity.google()::freeCapacity));
    abandon(THREE, "k");

    neverQueued("needs_consent");
    assertThat(state()).isEqualTo("granted");
  }

  @Test
  void consentThatWasGivenIsKept() {
    world.faults().once(CANCEL, new Fault.Meanwhile(capacity.google()::freeCapacity));
    abandon(ask().put("vms", 3).put("earlierVms", "keep"), "k");

    world.runFor(A_WHILE);

    assertThat(sizes()).containsExactly(2, 3);
    assertThat(capacity.show(NAME).at("/kept/0/vms").asInt()).isEqualTo(2);
    capacity.google().freeCapacity();
  }

  @Test
  void aFreezeRefusesItUntilSomeoneAsksAgain() {
    abandon(THREE, "k");
    world.api().call("PUT", "/v1/apps/default/freeze", Map.of(), "{\"reason\":\"audit\"}");

    neverQueued("frozen");
    world.api().call("DELETE", "/v1/apps/default/freeze", Map.of(), "");
    neverQueued("frozen");

    grant(ask().put("vms", 3));
    assertThat(capacity.show(NAME).has("successor")).isFalse();
  }

  @Test
  void itIsNotQueuedAfterItsDeadline() {
    abandon(ask().put("vms", 3).put("giveUpAfter", "2m"), "k");

    outage(A_WHILE);

    neverQueued("gave_up");
  }

  @Test
  void aRefusalByItsOwnOperationShowsToo() {
    abandon(THREE, "k");
    fails(first, "aborted");
    capacity.google().state().groups.remove(CapacityWorld.GPUS);

    neverQueued("unknown_group");
  }

  private void neverQueued(String code) {
    world.runFor(A_WHILE);
    assertThat(sizes()).containsExactly(2);
    assertThat(capacity.show(NAME).at("/successor/error/code").asText()).isEqualTo(code);
  }

  private void abandon(JsonNode ask, String key) {
    assertThat(once(ask, key).status()).isEqualTo(429);
  }

  private Api.Reply once(JsonNode ask, String key) {
    return world.api().call("POST", "/v1/capacity", Map.of("idempotency-key", key), ask.toString());
  }

  private Api.Reply abort() {
    return world.api().post("/v1/operations/" + first.id() + "/abort", "{}");
  }

  private List<Integer> sizes() {
    return SuccessorRacesTest.sizes(capacity);
  }
}
