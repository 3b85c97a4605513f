package dev.baton.simulator.lasting;

import static dev.baton.simulator.Violations.fires;
import static dev.baton.simulator.lasting.Estate.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.engine.Hint;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Expired;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Order;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.Table;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.KillSweep;
import dev.baton.simulator.World;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RetentionTest {
  private static final String GOES = "(operations|timeline|observation|job|attachments)(#.*)?";
  private static final Predicate<Call> EXPIRING =
      call -> call.by("reaper") && call.is("delete .*|put (operation#|audit).*");
  private static final JsonNode DEPLOY = Ask.of("shop:a", 1).body();

  private Estate estate = new Estate(1);
  private World world = estate.world;

  @AfterEach
  void close() {
    estate.close();
  }

  @Test
  void whatEndedOver90DaysAgoGoesAndEveryKindWorksOn() {
    estate.addEdge();
    estate.addInstance();
    estate.adopt("lab", Json.object());
    String first = estate.succeed(estate.post("/v1/deploys", DEPLOY)).path("id").asText();
    estate.post("/v1/operations/" + first + "/explanation", Json.object());
    estate.succeed(estate.post("/v1/deploys", Ask.of("shop:b", 1).body()));
    estate.succeed(estate.post("/v1/boxes/edge/applies", Estate.bundle(1, 5)));
    estate.succeed(estate.post("/v1/instances/db/moves", with("to", "west")));
    granted(estate.whole.capacity().request(CapacityWorld.ask("train")));
    pass(1);
    List<Item> passing = passing(estate);

    pass(88);
    assertThat(passing(estate)).isEqualTo(passing);
    List<Item> lasting = lasting();
    List<String> audit = estate.get("/v1/audit?since=200d").body().findValuesAsText("action");
    pass(2);

    assertThat(passing(estate)).isEmpty();
    assertThat(lasting()).isEqualTo(lasting);
    assertThat(estate.items("operation#")).hasSize(8).allMatch(it -> it.body().length() < 100);
    assertThat(estate.get("/v1/operations").body().path("operations")).isEmpty();
    assertThat(estate.get("/v1/operations/" + first).message()).contains("has expired");
    assertThat(estate.get("/v1/audit?since=200d").body().findValuesAsText("action"))
        .contains("deploy", "move")
        .isEqualTo(audit);
    assertThat(estate.get("/v1/apps/shop/releases").body().path("releases")).hasSize(2);
    assertThat(estate.get("/v1/capacity/train").body().path("state").asText()).isEqualTo("granted");
    estate.succeed(estate.post("/v1/apps/shop/rollbacks", Json.object()));
    estate.succeed(estate.post("/v1/boxes/edge/applies", Estate.bundle(2, 6)));
    JsonNode move = estate.succeed(estate.post("/v1/instances/db/moves", with("to", "east")));
    assertThat(move.path("warnings")).as("a witness of an expired operation").isEmpty();
    assertThat(move.at("/result/generation").asLong()).isEqualTo(3);
    estate.succeed(estate.down("lab"));
    estate.succeed(estate.whole.capacity().release("train", "keep"));
    world.runToRest();
  }

  @Test
  void anOperationIsKeptHoweverLongItLastsAndHoldsUpNoOther() {
    estate.adopt("lab", Json.object());
    String lock = estate.get("/v1/runs/lab").body().at("/backend/lock").asText();
    estate.post(lock, with("ID", "mine"));
    String held = estate.inFlight().get(0).id();
    estate.succeed(estate.post("/v1/deploys", DEPLOY));

    pass(500);
    assertThat(listed()).containsExactly(held);
    assertThat(estate.post("/v1/runs/lab/unlock", with("id", "mine")).status()).isEqualTo(200);
    pass(89);
    assertThat(estate.get("/v1/operations/" + held + "/events").body().toString())
        .contains("Requested by", "Unlocked by");
    pass(2);

    assertThat(passing(estate)).isEmpty();
  }

  @Test
  void aKeyThatRanIsRefusedOnceItsOperationHasExpired() {
    estate.succeed(estate.post("/v1/deploys", DEPLOY, "build-1"));
    estate.succeed(estate.post("/v1/deploys", Ask.of("shop:b", 1).body()));
    JsonNode back = Json.object().put("to", 1);
    estate.succeed(estate.post("/v1/apps/shop/rollbacks", back, "back"));
    JsonNode ask = CapacityWorld.ask("train");
    Api.Reply request = estate.post("/v1/capacity", ask, "buy");
    assertThat(estate.post("/v1/capacity", ask, "join").id()).isEqualTo(request.id());
    world.runFor(Duration.ofSeconds(30));
    estate.whole.fleet().finish(estate.post("/v1/capacity/train/release", Json.object(), "drop"));
    pass(91);
    // Each of these gives way to a request that is new.
    estate.whole.capacity().request(CapacityWorld.ask("train").put("vms", 3));
    Ask waits = Ask.of("shop:b", 1).with("requireApproval", true);
    estate.whole.fleet().follow(estate.post("/v1/deploys", waits.body()));
    List<Item> claims = estate.items(Claim.PARTITION_PREFIX);

    assertThat(
            List.of(
                estate.post("/v1/deploys", DEPLOY, "build-1"),
                estate.post("/v1/deploys", waits.with("app", "blog").body(), "build-1"),
                estate.post("/v1/apps/shop/rollbacks", back, "back"),
                estate.post("/v1/capacity", ask, "buy"),
                estate.post("/v1/capacity", ask, "join"),
                estate.post("/v1/capacity/train/release", Json.object(), "drop")))
        .map(it -> it.status() + " " + it.code())
        .containsOnly("409 key_expired");
    assertThat(estate.items(Claim.PARTITION_PREFIX)).isEqualTo(claims);
  }

  @Test
  void aFailoverThatTookOverAMoveIsNotMadeAgainOnceThatHasExpired() {
    estate.addInstance();
    estate.succeed(estate.post("/v1/instances/db/snapshots", Json.object()));
    estate.boxes.get("east").reboot(Duration.ofDays(1000));
    Api.Reply move = estate.post("/v1/instances/db/moves", with("to", "west"));
    estate.whole.moves().fence(estate.boxes.get("east"));
    JsonNode failover = with("to", "west").put("acceptLoss", "1d");
    assertThat(estate.post("/v1/instances/db/failovers", failover, "k").id()).isEqualTo(move.id());
    estate.succeed(move);

    pass(91);

    assertThat(estate.post("/v1/instances/db/failovers", failover, "k").code())
        .isEqualTo("key_expired");
  }

  @Test
  void aReplacementThatHasExpiredIsNeitherShownNorStartedAgain() {
    estate.whole.capacity().request(CapacityWorld.ask("train"));
    world.runFor(Duration.ofSeconds(30));
    Api.Reply next = estate.whole.capacity().request(CapacityWorld.ask("train").put("vms", 3));
    granted(next);
    estate.succeed(estate.whole.capacity().release("train", "keep"));
    granted(estate.whole.capacity().request(CapacityWorld.ask("train").put("vms", 4)));
    pass(1);
    JsonNode shown = estate.get("/v1/capacity/train").body();

    pass(91);

    assertThat(estate.get("/v1/capacity/train").body()).isEqualTo(shown);
    assertThat(estate.whole.capacity().requests()).hasSize(3);
  }

  @Test
  void aReapThatWasHeldUpUntilItsDownHadExpiredStillTellsOfIt() {
    estate.adopt("lab", with("ttl", "1h").put("check", false));
    world.skip(Duration.ofHours(2));
    Api.Reply reap = estate.post("/v1/reaps", Json.object());
    world.runUntil("its down", () -> estate.items("claim#reap").toString().contains("STARTED"));
    world.faults().always(call -> call.is("put claim#reap.*"), Fault.Simple.FAIL);
    world.runFor(Duration.ofMinutes(2));
    pass(91);
    assertThat(listed()).containsExactly(reap.id());

    world.faults().clear();

    assertThat(estate.succeed(reap).at("/result/destroyed/0").asText()).isEqualTo("lab");
  }

  @Test
  void aStartThatDiedBeforeItWasListedExpiresAndItsKeyStillWorks() {
    abandon("k", "put operations/.*");
    pass(91);
    assertThat(passing(estate)).isEmpty();
    assertThat(estate.items("operation#")).singleElement().matches(Expired::is);

    estate.succeed(estate.post("/v1/deploys", DEPLOY, "k"));
    world.runToRest();
  }

  @Test
  void writesOfAnExpiryThatLandLateLeaveALaterStartOfThatKeyWhole() {
    for (int nth = 1; nth <= 3; nth++) {
      estate.close();
      estate = new Estate(nth);
      world = estate.world;
      abandon("k", "put claim#.*");
      world.faults().nth(nth, EXPIRING, new Fault.LandLate(Duration.ofMinutes(8)));
      pass(91);
      assertThat(world.faults().injected()).isEqualTo(2);

      estate.succeed(estate.post("/v1/deploys", DEPLOY, "k"));
      world.runFor(Duration.ofHours(2));

      assertThat(listed()).containsExactly(Order.idFor("k"));
      assertThat(estate.items("operations")).hasSize(2);
      world.runToRest();
    }
  }

  @Test
  void hintsForAnExpiredOperationDoNothing() {
    estate.adopt("lab", Json.object());
    String id = listed().get(0);
    pass(91);
    List<Item> claims = estate.items(Claim.PARTITION_PREFIX);

    for (String queue : List.of("deploy", "bundle", "move", "terraform", "capacity")) {
      for (Hint hint : List.of(new Hint.StepDue("run/lab", id, 99), new Hint.Look(id))) {
        world.platform().queue(queue).send(hint.encode(), Duration.ZERO);
      }
    }
    world.runToRest();

    assertThat(passing(estate)).isEmpty();
    assertThat(estate.items(Claim.PARTITION_PREFIX)).isEqualTo(claims);
  }

  @Test
  void aKillAfterAnyWriteLeavesEachOperationWholeOrGoneAndNothingBehind() {
    int writes =
        KillSweep.run(
            List.of("reaper"),
            EXPIRING,
            faults -> {
              try (Estate it = new Estate(1)) {
                it.adopt("lab", Json.object().put("check", false));
                String down = it.succeed(it.down("lab")).path("id").asText();
                JsonNode events = it.get("/v1/operations/" + down + "/events").body();
                it.world.runToRest();
                faults.accept(it.world.faults());
                it.world.skip(Duration.ofDays(91));
                it.world.runUntil(
                    "a kill", () -> it.world.faults().injected() > 0 || passing(it).isEmpty());

                Api.Reply meanwhile = it.get("/v1/operations/" + down + "/events");
                assertThat(meanwhile.status() == 404 || meanwhile.body().equals(events)).isTrue();
                assertThat(it.get("/v1/operations").status()).isEqualTo(200);
                it.world.runFor(Duration.ofMinutes(3));
                assertThat(passing(it)).isEmpty();
                assertThat(it.items("run-state#")).isEmpty();
                assertThat(it.get("/v1/audit?since=200d").body().findValuesAsText("action"))
                    .containsOnlyOnce("run-adopt", "run-down");
                return it.world.faults().injected();
              }
            });
    assertThat(writes).isGreaterThan(20);
  }

  @Test
  void aBacklogIsSharedOutOverSweepsAndThenCostsThreeCallsAnHour() {
    for (int i = 0; i < 5; i++) {
      estate.succeed(estate.post("/v1/deploys", DEPLOY));
    }
    world.faults().always(EXPIRING, new Fault.Pause(true, Duration.ofSeconds(1)));
    world.skip(Duration.ofDays(91));
    world.runFor(Duration.ofSeconds(15));
    assertThat(listed()).hasSizeBetween(3, 4);
    world.runUntil("the end of the backlog", () -> passing(estate).isEmpty());
    world.runFor(Duration.ofMinutes(5));

    List<Call> calls = new ArrayList<>();
    Predicate<Call> looks = call -> call.is("list (operations|audit|record#run)");
    world.faults().always(looks.and(call -> !calls.add(call)), Fault.Simple.FAIL);
    world.runFor(Duration.ofHours(1));
    assertThat(calls).hasSize(3);
  }

  @Test
  void aHaltedPlaneDeletesNothingUntilItResumes() {
    estate.succeed(estate.post("/v1/deploys", DEPLOY));
    estate.planeUntil("export", "exporting");
    List<Item> passing = passing(estate);
    List<Item> audit = estate.items("audit");

    pass(401);
    assertThat(passing(estate)).isNotEmpty().isEqualTo(passing);
    assertThat(estate.items("audit")).isEqualTo(audit);

    estate.planeUntil("resume", "running");
    world.runFor(Duration.ofMinutes(2));
    assertThat(passing(estate)).isEmpty();
  }

  @Test
  void theAuditIsKeptFor400Days() {
    estate.succeed(estate.post("/v1/deploys", DEPLOY));
    estate.whole.fleet().request("PUT", "/v1/apps/shop/freeze", with("reason", "why"));
    pass(399);
    assertThat(estate.items("audit")).hasSize(2);
    estate.whole.fleet().request("DELETE", "/v1/apps/shop/freeze", Json.object());

    pass(2);

    assertThat(estate.items("audit")).singleElement().matches(it -> it.body().contains("unfreeze"));
  }

  @Test
  void theCheckerFiresWhenAClaimOrSomethingLiveIsDeleted() {
    String id = estate.post("/v1/deploys", DEPLOY).id();
    world.runUntil("a timeline", () -> !estate.items("timeline#").isEmpty());
    Table table = new Table(world.platform());
    var operation = Operation.find(table, id).orElseThrow();

    fires(() -> delete(estate.items("timeline#").get(0).key()), "has not expired");
    fires(
        () -> table.replace(operation, Expired.TYPE, new Expired(world.platform().now(), true)),
        "expired before it was over");
    fires(() -> delete(Claim.key("fly/shop")), "kept for good");
  }

  private void delete(Key key) {
    world.platform().store().delete(key, world.store().get(key).orElseThrow().version());
  }

  /** Kills a request at a call, and waits for the reaper to refuse it. */
  private void abandon(String key, String call) {
    world.faults().once(it -> it.is(call), Fault.Simple.KILL_BEFORE);
    world.spawn("api", () -> estate.post("/v1/deploys", DEPLOY, key), () -> {});
    world.runFor(Duration.ofMinutes(4));
    assertThat(estate.get("/v1/operations/" + Order.idFor(key)).code()).isEqualTo("abandoned");
  }

  private void granted(Api.Reply request) {
    world.runFor(Duration.ofMinutes(1));
    estate.whole.capacity().google().freeCapacity();
    estate.succeed(request);
  }

  private void pass(int days) {
    world.skip(Duration.ofDays(days));
    world.runFor(Duration.ofMinutes(4));
  }

  private List<String> listed() {
    return estate
        .get("/v1/operations")
        .body()
        .path("operations")
        .valueStream()
        .map(it -> it.path("id").asText())
        .toList();
  }

  private static List<Item> passing(Estate estate) {
    return estate.items("").stream().filter(it -> it.key().partition().matches(GOES)).toList();
  }

  private List<Item> lasting() {
    return estate.items("").stream()
        .filter(it -> it.key().partition().matches("(claim|admission|record|lineage|document).*"))
        .toList();
  }
}
