package dev.baton.simulator.plane;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.export.Plane;
import dev.baton.shared.Json;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Order;
import dev.baton.shared.store.Item;
import dev.baton.shared.table.Table;
import dev.baton.simulator.Api;
import dev.baton.simulator.Fault;
import dev.baton.simulator.LyingStore;
import dev.baton.simulator.Violations;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The functions are pointed at a copy of the table as it was some minutes ago. */
class RestoringAPlaneTest {
  @Test
  void itHoldsStillUntilItIsResumedAndThenFinishesWhatWasInFlight() {
    try (Estate estate = new Estate(1)) {
      List<Api.Reply> started = estate.startAllKinds();
      List<Item> backup = estate.world.store().items();
      estate.unblock();
      estate.replaceTable("restored", backup);
      Map<String, String> cargo = estate.console.cargo();

      estate.world.runFor(Duration.ofMinutes(3));
      assertThat(estate.console.state()).isEqualTo("restored");
      assertThat(estate.apply("other", "a").message()).contains("restored from a backup");
      assertThat(estate.console.cargo()).isEqualTo(cargo);

      estate.console.resume();
      started.forEach(estate::succeeded);
      estate.write();
    }
  }

  @Test
  void agentsTakeTheTasksOfABundleThatChangedInTheLostMinutes() {
    try (Estate estate = new Estate(2)) {
      List<Item> backup = estate.world.store().items();
      // The second time round, the same backup must pass numbers that were themselves raised.
      for (String table : List.of("restored", "restored-again")) {
        estate.succeeded(estate.apply("base", "b"));
        estate.succeeded(estate.apply("base", "c"));
        estate.replaceTable(table, backup);
        estate.console.resume();

        estate.succeeded(estate.apply("base", "d"));
      }
    }
  }

  @Test
  void aClaimThatTheTableNeverKnewBeginsAboveWhatTheAgentHasSeen() {
    try (Estate estate = new Estate(2)) {
      estate.whole.bundles().watch(estate.east);
      List<Item> backup = estate.world.store().items();
      estate.succeeded(estate.apply("east", "new", "/etc/one", "a"));
      estate.replaceTable("restored", backup);
      estate.east.files().delete("/etc/one");
      estate.console.resume();

      estate.succeeded(estate.apply("east", "new", "/etc/two", "a"));
    }
  }

  @Test
  void anInstanceThatOnlyHadSnapshotsSinceIsNotRestarted() {
    try (Estate estate = new Estate(3)) {
      long disturbances = estate.disturbances();
      for (String table : List.of("restored", "restored-again")) {
        List<Item> backup = estate.world.store().items();
        estate.write();
        estate.succeeded(estate.ask("snapshots", Json.object()));
        estate.replaceTable(table, backup);
        estate.console.resume();

        estate.succeeded(estate.ask("snapshots", Json.object()));
        estate.world.runFor(Duration.ofMinutes(3));
      }
      assertThat(estate.disturbances()).isEqualTo(disturbances);
    }
  }

  @ParameterizedTest
  @CsvSource({"moved, may have gone to west", "updated, has changed since"})
  void theRaiseDoesNotHideWhatTheWitnessesKnow(String since, String problem) {
    try (Estate estate = new Estate(4)) {
      List<Item> backup = estate.world.store().items();
      estate.succeeded(
          since.equals("moved")
              ? estate.move()
              : estate.fleet.request("PUT", "/v1/instances/db", Estate.instance("db")));
      estate.replaceTable("restored", backup);
      estate.console.resume();

      JsonNode snapshot = estate.fleet.finish(estate.ask("snapshots", Json.object()));

      assertThat(snapshot.at("/error/code").asText()).isEqualTo("table_restored");
      assertThat(snapshot.at("/error/message").asText()).contains(problem);
      assertThat(estate.east.instances().generation("db")).isNotEqualTo(1);
    }
  }

  @Test
  void aPendingStartIsVoidedAndATokenCanBeRevokedAgainFirst() {
    try (Estate estate = new Estate(5)) {
      Api api = estate.world.api();
      api.post("/v1/tokens", "{\"name\": \"ci\", \"scopes\": [\"*:read\"]}");
      estate
          .world
          .faults()
          .once(call -> call.by("api") && call.is("put claim#.*"), Fault.Simple.KILL_BEFORE);
      String body = Json.object().put("to", "west").toString();
      estate.world.spawn(
          "api",
          () -> api.call("POST", "/v1/instances/db/moves", Map.of("idempotency-key", "k"), body),
          () -> {});
      estate.world.runUntil("the kill", () -> estate.world.faults().injected() > 0);
      estate.replaceTable("restored", estate.world.store().items());

      assertThat(api.call("DELETE", "/v1/tokens/ci", Map.of(), "").status()).isEqualTo(200);
      estate.console.resume();

      Table table = estate.world.unfaultedTable();
      assertThat(Operation.find(table, Order.idFor("k")).orElseThrow().value().stage())
          .isEqualTo(Operation.Stage.REFUSED);
      assertThat(Admission.read(table, "default").value().registrations()).isEmpty();
    }
  }

  @Test
  void aRestoreThatKeptTheNameIsRaisedOnTheOperatorsWord() {
    try (Estate estate = new Estate(6)) {
      List<Item> backup = estate.world.store().items();
      estate.succeeded(estate.apply("base", "b"));
      estate.succeeded(estate.apply("base", "c"));
      estate.replaceTable("first", backup);
      assertThat(estate.fleet.finish(estate.apply("base", "d")).toString()).contains("newer task");

      new Plane(estate.console).resume(true, false);

      estate.succeeded(estate.apply("base", "d"));
    }
  }

  @ParameterizedTest
  @CsvSource({"claim#instance/db, fence of claim#instance/db", "admission, epoch of admission"})
  void theCheckerFiresIfARaiseIsLost(String partition, String number) {
    AtomicBoolean losing = new AtomicBoolean();
    Predicate<Item> lost = item -> losing.get() && item.key().partition().equals(partition);
    try (Estate estate = new Estate(7, store -> new LyingStore(store, item -> item, lost))) {
      estate.replaceTable("restored", estate.world.store().items());
      losing.set(true);

      Violations.fires(estate.console::resume, "resumed without raising the " + number);
    }
  }
}
