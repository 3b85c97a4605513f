package dev.baton.simulator.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.notify.send.Sender;
import dev.baton.shared.Lists;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.News;
import dev.baton.shared.attention.Topic;
import dev.baton.shared.health.Probes;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.plane.Halts;
import dev.baton.shared.plane.PlaneState;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.Row;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Checker;
import dev.baton.simulator.Fault;
import dev.baton.simulator.box.SimulatedBox;
import dev.baton.simulator.notify.NotifyWorld.Received;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who is told what, how often, and what becomes of a notice that is not taken. */
class WebhookTest extends Stage {
  private static final String ONE = "one.example";
  private static final String TWO = "two.example";
  private static final Sender.Reply OK = new Sender.Answered(204, null);
  private static final Sender.Reply BROKEN = new Sender.Answered(500, null);

  private final List<String> said = new ArrayList<>();

  @BeforeEach
  void listen() {
    world.add(
        new Checker() {
          @Override
          public void said(String where, String text) {
            said.add(text);
          }

          @Override
          public void wrote(String actor, Item before, Item after) {
            said.add(after.body());
          }
        });
  }

  @AfterEach
  void noUrlIsInAnyItemLogOrReply() {
    assertThat(said).noneMatch(text -> text.contains("hush"));
  }

  @Test
  void aFailureAndAGrantThatAreOverBetweenTwoPassesAreBothTold() {
    hook(ONE);
    String failed = failDeploy();
    grant("train");
    fleet.finish(whole.capacity().release("train", "delete"));
    notifier.schedule();
    minutes(10);

    assertThat(sentTo(ONE)).containsExactly("operation.failed", "capacity.granted");
    Received failure = notifier.received().get(0);
    assertThat(failure.target().path()).isEqualTo(SECRET_PATH);
    assertThat(failure.json().path("text").asText()).contains(failed, "Next: baton op show");
    assertThat(items("news")).isEmpty();
  }

  @Test
  void aLastingWaitIsToldOnceAndAnAbortIsNoFailure() {
    String hook = hook(ONE);
    notifier.schedule();
    String id = awaitApproval();
    minutes(60);
    fleet.finish(ask("POST /v1/operations/" + id + "/abort"));
    minutes(15);

    assertThat(sentTo(ONE)).containsExactly("operation.approval");
    assertThat(show(hook).at("/last/detail").asText()).isEqualTo("HTTP 200");
    assertThat(items("webhook").get(0).body()).contains("\"occurrences\":[]");
  }

  @Test
  void eachSilenceOfABoxIsANoticeOfItsOwn() {
    hook(ONE);
    notifier.schedule();
    SimulatedBox east = fleet.add("east", "ams");
    for (int silence = 0; silence < 2; silence++) {
      east.stopAgent();
      minutes(10);
      east.startAgent();
      minutes(2);
    }
    assertThat(sentTo(ONE)).containsExactly("box.silent", "box.silent");
    assertThat(notifier.received()).map(Received::id).doesNotHaveDuplicates();
  }

  @Test
  void aNewWebhookHearsNothingOfThePast() {
    failDeploy();
    awaitApproval();
    hook(ONE);
    notifier.schedule();
    minutes(30);
    assertThat(notifier.received()).isEmpty();
  }

  @Test
  void aWebhookHearsOnlyItsAppAndItsTypes() {
    hook("blog.example", "app", "blog", "on", List.of("operation", "app.frozen"));
    hook("shop.example", "app", "shop");
    hook("gpus.example", "on", List.of("capacity"));
    notifier.schedule();
    failDeploy();
    grant("train");
    ask("PUT /v1/apps/blog/freeze", "reason", "the launch");
    ask("PUT /v1/apps/shop/freeze", "reason", "the sale");
    minutes(3);

    assertThat(sentTo("blog.example")).containsExactly("app.frozen");
    assertThat(sentTo("shop.example")).containsExactly("operation.failed");
    assertThat(sentTo("gpus.example")).containsExactly("capacity.granted", "capacity.billing");
  }

  @Test
  void aDrainIsNotTheDefaultAppsBusiness() {
    hook(ONE, "app", "default");
    hook(TWO);
    whole.moves().addBox("east", "ams", false);
    world.faults().always(call -> call.port() == Call.Port.QUEUE, Fault.Simple.DROP);
    ask("POST /v1/boxes/east/drain");
    notifier.schedule();
    minutes(8);
    assertThat(sentTo(ONE)).isEmpty();
    assertThat(sentTo(TWO)).containsExactly("operation.overdue");
  }

  @Test
  void aNoticeIsTriedForADayUnderOneIdAndThenTheOthersHaveBeenTold() {
    String dead = hook(ONE);
    hook(TWO);
    notifier.answerWith(request -> request.target().host().equals(ONE) ? BROKEN : OK);
    notifier.schedule();
    failDeploy();
    minutes(25 * 60);

    List<Received> tries =
        notifier.received().stream().filter(it -> it.target().host().equals(ONE)).toList();
    assertThat(tries).hasSizeBetween(90, 105);
    assertThat(tries)
        .map(it -> it.id() + it.body())
        .containsOnly(tries.get(0).id() + tries.get(0).body());
    assertThat(tries).map(it -> it.headers().get("webhook-signature")).doesNotHaveDuplicates();
    assertThat(sentTo(TWO)).containsExactly("operation.failed", "webhook.failing");
    assertThat(show(dead).path("dropped").asInt()).isEqualTo(1);
    assertThat(items("notice#" + dead)).isEmpty();

    notifier.answerWith(request -> OK);
    assertThat(concern("webhook.failing").path("next").asText()).endsWith("test " + dead);
    ask("POST /v1/webhooks/" + dead + "/tests");
    minutes(2);
    assertThat(types()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"1800|30|33", "Tue, 1 Jan 2030 00:20:00 GMT|18|22", "soon|0|3", "-5|0|3"})
  void retryAfterPausesTheWholeWebhook(String header, int least, int most) {
    hook(ONE);
    failDeploy();
    failDeploy();
    notifier.answerWith(
        request -> notifier.received().size() == 1 ? new Sender.Answered(429, header) : OK);
    notifier.schedule();
    minutes(40);

    List<Instant> times = notifier.received().stream().map(Received::at).toList();
    assertThat(times).hasSize(3);
    assertThat(Duration.between(times.get(0), times.get(1)))
        .isBetween(Duration.ofMinutes(least), Duration.ofMinutes(most));
  }

  @Test
  void aWebhookThatAsksForALongPauseIsShownAsFailing() {
    hook(ONE);
    notifier.answerWith(request -> new Sender.Answered(503, "86400"));
    notifier.schedule();
    failDeploy();

    minutes(12);
    assertThat(types()).isEmpty();
    minutes(6);
    assertThat(concern("webhook.failing").path("message").asText()).contains("HTTP 503");
    assertThat(notifier.received()).hasSize(1);
  }

  @Test
  void aWebhookWhoseUrlCannotBeFetchedIsShownAsFailingAndLosesNothing() {
    hook(ONE);
    world.faults().always(call -> call.is(".*secret notify/.*"), Fault.Simple.FAIL);
    notifier.schedule();
    failDeploy();

    minutes(25);
    assertThat(concern("webhook.failing").path("message").asText()).contains("could not be read");

    world.faults().clear();
    minutes(17);
    assertThat(sentTo(ONE)).containsExactly("operation.failed");
    assertThat(types()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"webhook,true", "flag,true", "news,false", "notice#,false"})
  void anItemOfALaterReleaseSilencesNoWebhookAndIsKept(String partition, boolean shown) {
    String hook = hook(ONE, "on", List.of("operation"));
    Key key = new Key(partition.replace("#", "#" + hook), "a");
    world.store().put(new Item(key, 1, 99, "w", "{}", null));
    notifier.schedule();
    failDeploy();
    awaitApproval();

    minutes(3);

    assertThat(sentTo(ONE)).containsExactlyInAnyOrder("operation.failed", "operation.approval");
    assertThat(types().contains("item.unreadable")).isEqualTo(shown);
    assertThat(show(hook).path("pending").asInt(-1)).isZero();
    assertThat(world.store().get(key)).isPresent();
  }

  @Test
  void aNoticeThatIsAlwaysRefusedHoldsUpNoOther() {
    String hook = hook(ONE);
    String refused = failDeploy();
    notifier.answerWith(it -> it.body().contains(refused) ? new Sender.Answered(400, null) : OK);
    notifier.schedule();
    minutes(2);
    String next = failDeploy();
    minutes(4);
    assertThat(notifier.received()).filteredOn(it -> it.body().contains(next)).hasSize(1);
    assertThat(show(hook).path("pending").asInt()).isEqualTo(1);
  }

  @Test
  void passesThatOverlapSendEachNoticeOnce() {
    hook(ONE);
    failDeploy();
    awaitApproval();
    world
        .faults()
        .always(call -> call.is("POST webhook.*"), new Fault.Pause(false, Duration.ofSeconds(3)));
    for (int pass = 0; pass < 4; pass++) {
      notifier.pass();
      notifier.pass();
      world.runFor(Duration.ofSeconds(1));
    }
    minutes(1);
    assertThat(sentTo(ONE)).containsExactlyInAnyOrder("operation.failed", "operation.approval");
  }

  @Test
  void nothingPilesUpWithoutAWebhookOrForOneThatIsDead() {
    post(150);
    notifier.schedule();
    minutes(2);
    assertThat(items("news")).isEmpty();

    String hook = hook(ONE);
    notifier.answerWith(request -> BROKEN);
    post(1100);
    minutes(5);
    assertThat(items("news")).isEmpty();
    assertThat(show(hook).path("pending").asInt()).isEqualTo(1000);
    assertThat(show(hook).path("dropped").asInt()).isEqualTo(100);
  }

  @Test
  void aPassWithNothingToDoWritesOnlyItsHeartbeatAndReadsLittle() {
    hook(ONE);
    awaitApproval();
    notifier.schedule();
    minutes(3);
    List<Call> calls = new ArrayList<>();
    world
        .faults()
        .always(
            call -> call.by("notify") && !call.is("put health/notify") && !calls.add(call),
            Fault.Simple.FAIL);
    minutes(10);
    assertThat(calls).allMatch(call -> call.port() == Call.Port.STORE_READ).hasSizeBetween(50, 130);
  }

  @Test
  void aHaltedPlaneSendsAndWritesNothingAndSaysSoFirst() {
    hook(ONE);
    failDeploy();
    awaitApproval();
    halt(Halt.beginning("h", Halt.Stage.EXPORTED, "admin", world.scheduler().instant()));
    List<Item> before = itemsButHeartbeats();
    notifier.pass();
    world.runFor(Duration.ofSeconds(5));
    assertThat(types()).startsWith("plane.halted");
    assertThat(notifier.received()).isEmpty();
    assertThat(itemsButHeartbeats()).isEqualTo(before);

    halt(null);
    notifier.pass();
    minutes(1);
    assertThat(sentTo(ONE)).containsExactly("operation.failed", "operation.approval");
  }

  @Test
  void aRemovedWebhookIsSentNothingMoreAndLeavesNothing() {
    String hook = hook(ONE);
    notifier.answerWith(request -> BROKEN);
    notifier.schedule();
    failDeploy();
    world.runUntil("an attempt", () -> !notifier.received().isEmpty());

    assertThat(ask("DELETE /v1/webhooks/" + hook).status()).isEqualTo(200);
    assertThat(ask("DELETE /v1/webhooks/" + hook).status()).as("a retry").isEqualTo(200);
    assertThat(world.secrets().list("notify/")).isEmpty();
    assertThat(world.api().get("/v1/webhooks").body().path("webhooks")).isEmpty();
    minutes(13);
    assertThat(notifier.received()).hasSize(1);
    assertThat(items("webhook")).isEmpty();
    assertThat(items("notice#" + hook)).isEmpty();
  }

  @Test
  void theSecretIsShownOnlyToTheRequestThatAddedItAndItsRetries() {
    String body = "{\"url\": \"https://one.example/hush\"}";
    Map<String, String> key = Map.of("idempotency-key", "k");
    Api.Reply first = world.api().call("POST", "/v1/webhooks", key, body);
    String secret = first.body().path("secret").asText();
    assertThat(secret).matches("whsec_[A-Za-z0-9+/]{43}=");
    assertThat(world.api().call("POST", "/v1/webhooks", key, body).body()).isEqualTo(first.body());
    assertThat(world.api().call("POST", "/v1/webhooks", key, body.replace("hush", "hush2")).code())
        .isEqualTo("key_reused");

    said.clear();
    notifier.schedule();
    failDeploy();
    minutes(6);
    assertThat(world.api().call("POST", "/v1/webhooks", key, body).code()).isEqualTo("key_reused");
    assertThat(world.api().get("/v1/webhooks").body().path("webhooks")).hasSize(1);
    assertThat(said).noneMatch(text -> text.contains(secret));
  }

  @Test
  void anAddThatDiesHalfWayLeavesNoSecretBehind() {
    world.faults().once(call -> call.is("create secret notify/.*"), Fault.Simple.KILL_AFTER);
    world.spawn(
        "api",
        () -> world.api().post("/v1/webhooks", "{\"url\": \"https://a.example\"}"),
        () -> {});
    notifier.schedule();
    minutes(1);
    assertThat(world.secrets().list("notify/")).hasSize(1);
    assertThat(world.api().get("/v1/webhooks").body().path("webhooks")).isEmpty();
    minutes(25);
    assertThat(world.secrets().list("notify/")).isEmpty();
    assertThat(items("webhook")).isEmpty();
  }

  @Test
  void aWebhookWhoseSecretIsGoneSaysSo() {
    String hook = hook(ONE);
    world.secrets().delete("notify/" + hook);
    ask("POST /v1/webhooks/" + hook + "/tests");
    notifier.schedule();
    minutes(2);
    assertThat(show(hook).at("/tests/0/detail").asText()).contains("remove it and add it again");
    assertThat(show(hook).path("pending").asInt()).as("a test is tried once").isZero();
  }

  @Test
  void anAppsAdminReachesOnlyThatAppsWebhooks() {
    String everything = hook(ONE);
    String url = "{\"url\": \"https://two.example/hush\"";
    assertThat(as("shop:admin", "POST", "/v1/webhooks", url + "}").status()).isEqualTo(403);
    assertThat(as("shop:deploy", "POST", "/v1/webhooks", url + ", \"app\": \"shop\"}").status())
        .isEqualTo(403);
    String own = as("shop:admin", "POST", "/v1/webhooks", url + ", \"app\": \"shop\"}").id();

    JsonNode listed = as("shop:admin", "GET", "/v1/webhooks", "").body();
    assertThat(texts(listed.path("webhooks"), "id")).containsExactly(own);
    assertThat(as("shop:admin", "DELETE", "/v1/webhooks/" + everything, "").status())
        .isEqualTo(403);
    assertThat(as("blog:admin", "POST", "/v1/webhooks/" + own + "/tests", "").status())
        .isEqualTo(403);
  }

  @Test
  void aRefusalOrADryRunStoresNothing() {
    assertThat(add("10.0.0.1").code()).isEqualTo("private_target");
    assertThat(add("user:hush@one.example").code()).isEqualTo("invalid_url");
    assertThat(add(ONE, "on", List.of("failures")).message()).contains("operation.failed");
    assertThat(add(ONE, "app", "No App").code()).isEqualTo("invalid_name");
    assertThat(add(ONE, "dryRun", true).body().path("host").asText()).isEqualTo(ONE);
    assertThat(items("webhook")).isEmpty();
    assertThat(world.secrets().list("notify/")).isEmpty();

    for (int index = 0; index < 50; index++) {
      hook(ONE);
    }
    assertThat(add(ONE).code()).isEqualTo("too_many");
  }

  private void halt(Halt halt) {
    Row<PlaneState> row = new Halts(world.platform()).read();
    world
        .unfaultedTable()
        .write(row, new PlaneState(row.value().home(), row.value().floor(), halt, null));
  }

  private void post(int count) {
    for (int index = 0; index < count; index++) {
      Concern failure = Concern.of(Topic.OPERATION_FAILED, "op-" + index, "It failed.", "look");
      new News(failure, world.scheduler().instant()).post(world.unfaultedTable());
    }
  }

  private List<Item> itemsButHeartbeats() {
    return Lists.without(
        world.store().items(), it -> it.key().partition().equals(Probes.PARTITION));
  }
}
