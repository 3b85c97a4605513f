package dev.baton.simulator.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Metric;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Gate;
import dev.baton.simulator.box.SimulatedBox;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.terraform.SimulatedFolder;
import dev.baton.simulator.terraform.SimulatedState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Each thing that needs a person is shown while it lasts, and no longer. */
class AttentionTest extends Stage {
  private static final String DB =
      """
      {"name": "db", "command": ["/bin/db"], "health": {"path": "/up", "timeout": "5s"},
       "snapshotEvery": "%s"}
      """;

  @Test
  void anApprovalIsShownWithItsCommandAndCounted() {
    notifier.schedule();
    String id = awaitApproval();
    minutes(2);

    JsonNode approval = concern("operation.approval");
    assertThat(approval.path("next").asText()).isEqualTo("baton op approve " + id);
    assertThat(approval.path("app").asText()).isEqualTo("shop");
    assertThat(texts(attention().path("operations"), "id")).containsExactly(id);
    assertThat(notifier.gauges()).isEqualTo(gauges(1, 0));
    minutes(20);
    assertThat(concern("operation.approval")).isEqualTo(approval);

    fleet.finish(ask("POST /v1/operations/" + id + "/approve"));
    minutes(2);
    assertThat(attention().toString()).isEqualTo("{\"attention\":[],\"operations\":[]}");
    assertThat(notifier.gauges()).isEqualTo(gauges(0, 0));
  }

  @Test
  void anOperationWhoseStepNobodyRunsBecomesOverdue() {
    notifier.schedule();
    whole.deploys().push("shop:a", true, Duration.ZERO);
    world.faults().always(call -> call.port() == Call.Port.QUEUE, Fault.Simple.DROP);
    String id = fleet.request("POST", "/v1/deploys", Ask.of("shop:a", 1).body()).id();
    minutes(4);
    assertThat(types()).isEmpty();

    minutes(3);
    assertThat(concern("operation.overdue").path("operation").asText()).isEqualTo(id);
    assertThat(notifier.gauges()).isEqualTo(gauges(0, 1));

    world.faults().clear();
    minutes(4);
    assertThat(types()).isEmpty();
  }

  @Test
  void aReapThatHasEndedAndIsNotTidiedAwayIsNotShownToTheDefaultApp() {
    world
        .faults()
        .always(
            call -> call.is("put operation#.*") && call.body().contains("endedAt"),
            Fault.Simple.FAIL);
    String id = ask("POST /v1/reaps").id();
    world.runFor(Duration.ofSeconds(5));
    world.skip(Duration.ofMinutes(10));

    assertThat(concern("operation.overdue").path("operation").asText()).isEqualTo(id);
    assertThat(attention().path("operations")).isEmpty();
    assertThat(as("default:read", "GET", "/v1/attention", "").body().toString()).doesNotContain(id);
  }

  @Test
  void aTableThatCannotBeReadIsNotTakenForGoodNews() {
    world.faults().always(call -> call.is("list due"), Fault.Simple.FAIL);
    notifier.schedule();
    List<Integer> statuses = new ArrayList<>();
    world.spawn("api", () -> statuses.add(world.api().get("/v1/attention").status()), () -> {});
    minutes(2);
    assertThat(statuses).containsExactly(503);
    assertThat(notifier.gauges()).isEmpty();
  }

  @Test
  void aSilentBoxGivesWayToItsInstanceOnceFencedAndThatOutlastsANewEnrollment() {
    notifier.schedule();
    SimulatedBox east = instanceOnEast("off");
    east.reboot(Duration.ZERO);
    east.stopAgent();
    minutes(3);
    assertThat(types()).containsExactly("box.silent");

    whole.moves().fence(east);
    assertThat(types()).containsExactly("instance.down");

    east.rejoin(fleet.invite("east", "ams"));
    minutes(5);
    assertThat(world.api().get("/v1/boxes/east").body().path("state").asText()).isEqualTo("active");
    assertThat(concern("instance.down").path("message").asText()).contains("enrolled again");
    assertThat(concern("box.troubled").path("message").asText()).contains("data is set aside");
  }

  @Test
  void anInstanceThatWillNotStartIsDownBesideItsOperation() {
    SimulatedBox east = instanceOnEast("off");
    String snapshot =
        fleet.finish(ask("POST /v1/instances/db/snapshots")).at("/result/snapshot").asText();
    east.instances().setHealthy("db", false);
    fleet.follow(ask("POST /v1/instances/db/restores", "snapshot", snapshot));
    assertThat(types()).containsExactly("instance.down", "operation.waiting");
    for (int look = 0; look < 100; look++) {
      world.runFor(Duration.ofSeconds(10));
      assertThat(types()).as("the alarm takes the least count").contains("operation.waiting");
    }
  }

  @Test
  void snapshotsThatFailAreShownUntilOneSucceeds() {
    SimulatedBox east = instanceOnEast("5m");
    east.instances().setDeviceFile("db", true);
    minutes(7);
    assertThat(concern("instance.snapshots_failing").path("message").asText()).contains("device");
    east.instances().setDeviceFile("db", false);
    minutes(7);
    assertThat(types()).isEmpty();
  }

  @Test
  void aRunIsShownInItsLastHourAndWhenItCannotBeDestroyed() {
    adopt("2h");
    minutes(55);
    assertThat(types()).isEmpty();
    minutes(10);
    assertThat(concern("run.expiring").path("next").asText()).startsWith("baton run extend lab");
    ask("POST /v1/runs/lab/extensions", "by", "30m");
    assertThat(types()).isEmpty();

    world.expectError("destroy failed: run lab");
    whole.runs().cloud().refuseToDelete("one/2", true);
    world.runUntil("the failure", () -> types().contains("run.destroy_failed"));
    for (int minute = 0; minute < 30; minute++) {
      minutes(1);
      assertThat(types()).containsExactly("run.destroy_failed");
    }
  }

  @Test
  void aLockNeedsAPersonOnlyOnceItIsStale() {
    notifier.schedule();
    adopt("9h");
    String lock = world.api().get("/v1/runs/lab").body().at("/backend/lock").asText();
    ask("POST " + lock, "ID", "first", "Who", "dev@laptop");
    minutes(50);
    assertThat(types()).isEmpty();
    assertThat(notifier.gauges()).isEqualTo(gauges(0, 0));
    minutes(12);
    assertThat(concern("run.locked").path("next").asText())
        .isEqualTo("baton run unlock lab --id first");
    assertThat(notifier.gauges()).isEqualTo(gauges(1, 0));
  }

  @Test
  void capacityIsShownWhileItBillsAndThenItsFlagGoes() {
    notifier.schedule();
    grant("train");
    minutes(3);
    assertThat(concern("capacity.billing").path("next").asText()).endsWith("train --delete-vms");
    assertThat(concern("capacity.billing").path("urgent").asBoolean()).isFalse();

    world.skip(Duration.ofDays(8));
    assertThat(types()).isEmpty();
    notifier.pass();
    minutes(2);
    assertThat(items("flag")).isEmpty();
  }

  @Test
  void aGrantWhoseVmsCannotBeToldApartIsInDoubt() {
    whole.capacity().plant(CapacityWorld.GPUS, "other", "by hand", 2);
    Api.Reply queued = whole.capacity().request(CapacityWorld.ask("train"));
    minutes(2);
    whole.capacity().google().freeCapacity();
    whole.capacity().google().state().instances.subList(2, 4).clear();
    assertThat(fleet.finish(queued).at("/result/grant/known").asBoolean()).isFalse();
    assertThat(types()).containsExactly("capacity.doubt", "capacity.billing");
  }

  @Test
  void aReplacementIsShownWhileItWaitsAndOnceItIsDropped() {
    String first = whole.capacity().request(CapacityWorld.ask("train")).id();
    minutes(1);
    String three = CapacityWorld.ask("train").put("vms", 3).toString();
    assertThat(world.api().post("/v1/capacity", three).code()).isEqualTo("replacing");
    assertThat(concern("capacity.replacement_waiting").path("message").asText()).contains("3 VMs");

    world.api().post("/v1/operations/" + first + "/abort", "");
    minutes(5);
    assertThat(types()).containsExactly("capacity.replacement_dropped");
    fleet.finish(whole.capacity().release("train", null));
    assertThat(types()).isEmpty();
  }

  @Test
  void aMachineThatWillNotGoIsShownUntilItHasGone() {
    whole.deploys().push("shop:a", true, Duration.ZERO);
    whole.deploys().push("shop:b", true, Duration.ZERO);
    whole.deploys().deploy(Ask.of("shop:a", 1));
    assertThat(items("flag")).as("a success writes nothing more").isEmpty();
    assertThat(items("news")).isEmpty();
    String old = whole.deploys().machines().get(0).id();
    world.faults().always(call -> call.is(".*" + old + "/stop"), new Fault.Answer(500, "", false));
    whole.deploys().deploy(Ask.of("shop:b", 1));
    assertThat(concern("app.leftovers").path("message").asText()).contains(old);

    world.faults().clear();
    minutes(10);
    assertThat(types()).isEmpty();
  }

  @Test
  void machinesThatAFailedDeployKeptAreShownThoughNothingIsDue() {
    notifier.schedule();
    whole.deploys().push("shop:a", true, Duration.ZERO);
    String broken = whole.deploys().push("shop:b", true, Duration.ZERO);
    whole.deploys().deploy(Ask.of("shop:a", 1));
    String id = whole.deploys().start(Ask.of("shop:b", 1));
    whole.deploys().runToStep(id, "record");
    whole.deploys().machines().stream()
        .filter(it -> it.digest().equals(broken))
        .forEach(it -> whole.deploys().fly().hosts().setHealthy(it.id(), false));
    minutes(30);
    assertThat(concern("app.leftovers").path("next").asText()).isEqualTo("baton deploy --app shop");
  }

  @Test
  void aFreezeIsShownWithItsReasonAndOnlyToThoseWhoMayReadIt() {
    awaitApproval();
    ask("PUT /v1/apps/blog/freeze", "reason", "the launch");
    ask("PUT /v1/apps/*/freeze", "reason", "the holidays");
    fleet.add("east", "ams").stopAgent();
    minutes(3);

    assertThat(types())
        .containsExactly("box.silent", "operation.approval", "app.frozen", "app.frozen");
    JsonNode blog = as("blog:read", "GET", "/v1/attention", "").body();
    assertThat(texts(blog.path("attention"), "message"))
        .satisfiesExactly(
            it -> assertThat(it).contains("the holidays"),
            it -> assertThat(it).contains("the launch"));
    assertThat(blog.path("operations")).isEmpty();
    assertThat(as("blog:read", "GET", "/v1/attention?app=shop", "").status()).isEqualTo(403);
    assertThat(texts(world.api().get("/v1/attention?app=shop").body().path("attention"), "id"))
        .hasSize(3)
        .doesNotContain("app.frozen:blog");
  }

  @Test
  void aFreezeThatRunsOutIsNoLongerShown() {
    String until = world.scheduler().instant().plusSeconds(600).toString();
    ask("PUT /v1/apps/blog/freeze", "reason", "the launch", "until", until);
    assertThat(concern("app.frozen").path("message").asText()).contains(until);
    minutes(11);
    assertThat(types()).isEmpty();
  }

  @Test
  void aFlagIsKeptWhileTheWriteThatItAnnouncedCanStillLand() {
    notifier.schedule();
    Gate gate = new Gate();
    world.faults().once(call -> call.is("put admission/blog"), new Fault.Hold(true, gate));
    world.spawn(
        "api",
        () -> world.api().call("PUT", "/v1/apps/blog/freeze", Map.of(), "{\"reason\": \"slow\"}"),
        () -> {});
    minutes(5);
    assertThat(types()).isEmpty();

    gate.open();
    minutes(2);
    assertThat(types()).containsExactly("app.frozen");
    ask("DELETE /v1/apps/blog/freeze");
    minutes(2);
    assertThat(items("flag")).isEmpty();
  }

  @Test
  void whatAnEarlierReleaseLeftUnflaggedIsFoundByTheFirstPass() {
    grant("train");
    restingApps(120);
    ask("PUT /v1/apps/zoo/freeze", "reason", "old");
    items("flag").forEach(flag -> world.store().delete(flag.key(), flag.version()));
    assertThat(types()).isEmpty();

    notifier.pass();
    minutes(1);
    assertThat(types()).containsExactly("capacity.billing", "app.frozen");
  }

  @Test
  void anItemOfALaterReleaseIsNamedAndHidesNothing() {
    grant("train");
    ask("PUT /v1/apps/blog/freeze", "reason", "the launch");
    rewrite(new Key("record#capacity", "train"), 99, body -> body);
    assertThat(types()).containsExactly("item.unreadable", "app.frozen");
  }

  @Test
  void aBoxThatIsForgedOrUnreadableHidesNoOther() {
    List.of("east", "north", "south", "west").forEach(it -> fleet.add(it, "ams").stopAgent());
    minutes(3);

    rewrite(new Key("box", "east"), 1, body -> body.replace("ams", "fra"));
    rewrite(new Key("box", "north"), 99, body -> body);
    rewrite(new Key("presence#south", "presence"), 99, body -> body);

    assertThat(texts(attention().path("attention"), "id"))
        .containsExactly(
            "box.untrusted:east",
            "box.silent:west",
            "item.unreadable:box/north",
            "item.unreadable:presence#south/presence");
  }

  @Test
  void itsReadsDoNotGrowWithAppsOrFinishedOperations() {
    awaitApproval();
    ask("PUT /v1/apps/blog/freeze", "reason", "the launch");
    List<String> few = reads("/v1/attention");

    restingApps(1000);
    for (int index = 0; index < 250; index++) {
      fleet.finish(ask("POST /v1/capacity-surveys", "project", "ml"));
    }
    assertThat(reads("/v1/attention")).isEqualTo(few).contains("list due").hasSizeLessThan(12);
  }

  @Test
  void aPageOfAppsListsInstancesAndCapacityOnce() {
    restingApps(20);
    assertThat(reads("/v1/apps")).containsOnlyOnce("list record#instance", "list record#capacity");
  }

  private void rewrite(Key key, int format, UnaryOperator<String> edit) {
    Item item = world.store().get(key).orElseThrow();
    world
        .store()
        .put(new Item(key, item.version() + 1, format, "w", edit.apply(item.body()), null));
  }

  private List<String> reads(String path) {
    List<String> calls = new ArrayList<>();
    world.faults().always(call -> call.by("viewer") && !calls.add(call.what()), Fault.Simple.FAIL);
    world.spawn("viewer", () -> world.api().get(path), () -> {});
    world.runFor(Duration.ofSeconds(5));
    world.faults().clear();
    return calls;
  }

  private void restingApps(int count) {
    for (int index = 0; index < count; index++) {
      String body = "{\"name\":\"app-%d\",\"epoch\":0,\"registrations\":[]}".formatted(index);
      world.store().put(new Item(new Key("admission", "app-" + index), 1, 1, "w", body, null));
    }
  }

  private SimulatedBox instanceOnEast(String snapshotEvery) {
    SimulatedBox east = whole.moves().addBox("east", "ams", false);
    fleet.finish(ask("POST /v1/instances", "instance", DB.formatted(snapshotEvery), "box", "east"));
    assertThat(types()).isEmpty();
    return east;
  }

  private void adopt(String ttl) {
    List<JsonNode> ended = new ArrayList<>();
    SimulatedFolder folder = whole.runs().applied(SimulatedState.of("one", 7, 3));
    folder.run("lab", "adoptions", folder.adoption().put("ttl", ttl), ended::add);
    world.runUntil("the adoption", () -> !ended.isEmpty());
  }

  private static Map<Metric, Integer> gauges(int waiting, int overdue) {
    return Map.of(Metric.OPERATIONS_WAITING, waiting, Metric.OPERATIONS_OVERDUE, overdue);
  }
}
