package dev.baton.simulator.engine;

import static dev.baton.simulator.Violations.fires;
import static dev.baton.simulator.engine.CounterWorld.APP;
import static dev.baton.simulator.engine.CounterWorld.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Gate;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The freeze of every app, and freezes that lift by themselves. */
class FreezingTest {
  private static final String ALL = Admission.EVERY_APP;
  private static final Predicate<Call> REGISTER = call -> call.is("put admission/shop");

  private CounterWorld counter = new CounterWorld(1);

  @AfterEach
  void close() {
    counter.close();
  }

  @Test
  void whereverTheFirstStartOfAnAppIsWhenEveryAppIsFrozenItGoesNoFurther() {
    List<String> fates = new ArrayList<>();
    for (int nth = 1; !fates.contains(CounterWorld.id("k")); nth++) {
      reopen(store -> store);
      Gate gate = new Gate();
      counter.world.faults().nth(nth, call -> call.by("api"), new Fault.Hold(true, gate));
      fates.add(freezeAt(gate));
    }

    assertThat(fates.subList(0, fates.size() - 1)).hasSizeGreaterThan(8).containsOnly("frozen");
  }

  @Test
  void theCheckerFiresIfTheFreezerVoidsNoPin() {
    reopen(Sabotage.swallowing(it -> Sabotage.is(it, "claim#") && !it.body().contains("run")));

    fires(() -> freezeAt(counter.gate(true, START)), "started in a frozen app");
  }

  @Test
  void theCheckerFiresIfAStartThatHasRegisteredDoesNotSeeTheFreeze() {
    reopen(
        Sabotage.reads(
            it ->
                Sabotage.is(it, "admission#all") && counter.world.scheduler().current() != null
                    ? Sabotage.edit(it, it.version(), body -> body.remove("freeze"))
                    : it));

    fires(() -> freezeAt(counter.gate(true, REGISTER)), "started in a frozen app");
  }

  @Test
  void theRepeatOfAFreezeThatDiedHalfWayVoidsThePins() {
    Gate starting = counter.gate(true, START);
    CounterWorld.Answer answer = counter.request("k");
    counter.reach(starting);
    counter.world.faults().once(call -> call.is("put admission#all.*"), Fault.Simple.KILL_AFTER);
    counter.world.spawn("api", () -> put(ALL, null), () -> {});
    counter.world.runFor(Duration.ofSeconds(1));
    assertThat(counter.world.faults().injected()).isEqualTo(2);

    freeze(ALL, null);
    starting.open();

    assertThat(counter.await(answer)).isEqualTo("frozen");
  }

  @Test
  void aStartWritesNothingThatEveryAppShares() {
    counter.end(counter.start("k"));

    assertThat(counter.world.store().items())
        .noneMatch(it -> List.of("admission#all", "audit").contains(it.key().partition()));
  }

  @Test
  void theTwoFreezesAreLiftedApart() {
    freeze(ALL, null);
    int items = counter.world.store().items().size();
    assertThat(counter.start("k")).isEqualTo("frozen");
    assertThat(counter.world.store().items()).hasSize(items);

    freeze(APP, null);
    JsonNode still = unfreeze(APP);
    assertThat(still.path("state").asText()).isEqualTo("frozen");
    assertThat(still.at("/globalFreeze/reason").asText()).isEqualTo("drill");
    assertThat(counter.start("k")).isEqualTo("frozen");

    freeze(APP, null);
    unfreeze(ALL);
    assertThat(counter.start("k")).isEqualTo("frozen");
    unfreeze(APP);
    assertThat(counter.start("k")).startsWith("op-");
  }

  @ParameterizedTest
  @ValueSource(strings = {APP, ALL})
  void aFreezeEndsOnTimeWithNoSweepAndTheNextSweepAuditsThatOnce(String name) {
    String until = freeze(name, "10m").at("/freeze/until").asText();
    counter.world.faults().always(call -> call.by("reaper"), Fault.Simple.KILL_BEFORE);
    counter.world.runFor(Duration.ofSeconds(599));
    assertThat(counter.start("k")).isEqualTo("frozen");
    assertThat(get("/v1/attention").toString()).contains("drill", "until");

    counter.world.runFor(Duration.ofSeconds(1));
    assertThat(get("/v1/apps/" + name + "/freeze").path("state").asText()).isEqualTo("open");
    assertThat(get("/v1/attention").path("attention")).isEmpty();
    assertThat(counter.start("k")).startsWith("op-");

    counter.world.faults().clear();
    counter.world.faults().once(call -> call.is("put audit/.*"), Fault.Simple.KILL_AFTER);
    counter.world.runToRest();
    JsonNode lifts = get("/v1/audit?action=unfreeze").path("entries");
    assertThat(lifts).hasSize(1);
    assertThat(lifts.at("/0/actor").asText()).isEqualTo("reaper");
    assertThat(lifts.at("/0/at").asText()).isEqualTo(until);
  }

  @Test
  void aSweepThatIsOvertakenByANewFreezeDoesNotLiftIt() {
    freeze(APP, "1m");
    Gate lifting = counter.gate(true, REGISTER);
    counter.reach(lifting);
    freeze(APP, null);
    lifting.open();
    counter.world.runToRest();

    assertThat(counter.start("k")).isEqualTo("frozen");
    assertThat(get("/v1/audit").findValuesAsText("action"))
        .containsExactly("freeze", "unfreeze", "freeze");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "0",
        "-1h",
        "soon",
        "2001-01-01T00:00:00Z",
        "2099-01-01",
        "9999-01-01T00:00:00Z",
        "+999999999-01-01T00:00:00Z",
        "9999d"
      })
  void anEndThatIsNotInTheNearFutureFreezesNothing(String until) {
    Api.Reply reply = put(APP, until);

    assertThat(reply.status()).isEqualTo(400);
    assertThat(reply.message()).startsWith("until must be");
    assertThat(counter.world.store().items()).isEmpty();
  }

  @Test
  void anEndMayBeGivenInAnyZone() {
    Instant until = counter.world.platform().now().plusSeconds(3600);
    String inDelhi = until.atOffset(ZoneOffset.of("+05:30")).toString();

    assertThat(freeze(APP, inDelhi).at("/freeze/until").asText()).isEqualTo(until.toString());
  }

  @Test
  void whatIgnoresAFreezeIsStillRefusedByAClosedBox() {
    String box = Admission.ofBox("east");
    new Admissions(counter.world.platform()).freeze(box, "it is removed", "ops", it -> {});

    assertThatThrownBy(() -> start(failover(List.of(APP, box))))
        .hasMessage("box/east takes no new operations: it is removed");
  }

  @ParameterizedTest
  @ValueSource(strings = {APP, ALL})
  void whatIgnoresAFreezeStartsAndIsListedAlthoughTheFreezeVoidedItsPin(String name) {
    Gate starting = counter.gate(true, START);
    List<String> started = new ArrayList<>();
    counter.world.spawn("api", () -> started.add(start(failover(List.of(APP)))), () -> {});
    counter.reach(starting);
    freeze(name, null);
    starting.open();
    counter.world.runUntil("the start", () -> !started.isEmpty());

    assertThat(get("/v1/apps/shop").path("operations").findValuesAsText("id")).isEqualTo(started);
  }

  private static Order failover(List<String> admissions) {
    var kind = new OperationKind("failover", "counter", false);
    return new Order(kind, APP, "instance/db", "ci", "k", "", Json.object(), List.of(), admissions)
        .with(Order.Trait.IGNORES_FREEZE);
  }

  private String start(Order order) {
    return new Starter(counter.world.platform()).start(order, () -> {}).id();
  }

  private void reopen(UnaryOperator<Store> sabotage) {
    counter.close();
    counter = new CounterWorld(1, sabotage, Workers.ANONYMOUS);
  }

  private String freezeAt(Gate gate) {
    CounterWorld.Answer answer = counter.request("k");
    counter.reach(gate);
    freeze(ALL, null);
    gate.open();
    return counter.await(answer);
  }

  private Api.Reply put(String name, String until) {
    String body = Json.object().put("reason", "drill").put("until", until).toString();
    return counter.world.api().call("PUT", "/v1/apps/" + name + "/freeze", Map.of(), body);
  }

  private JsonNode freeze(String name, String until) {
    JsonNode state = put(name, until).body();
    assertThat(state.path("state").asText()).as("%s", state).isEqualTo("frozen");
    Instant end = until == null ? Instant.MAX : Instant.parse(state.at("/freeze/until").asText());
    counter.world.claims().setFrozenUntil(name, end);
    return state;
  }

  private JsonNode unfreeze(String name) {
    counter.world.claims().setFrozen(name, false);
    return counter.world.api().call("DELETE", "/v1/apps/" + name + "/freeze", Map.of(), "").body();
  }

  private JsonNode get(String path) {
    return counter.world.api().get(path).body();
  }
}
