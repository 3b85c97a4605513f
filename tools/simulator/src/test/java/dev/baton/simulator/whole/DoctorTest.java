package dev.baton.simulator.whole;

import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.api.ApiHandler;
import dev.baton.bundle.BundleHandler;
import dev.baton.notify.send.Sender;
import dev.baton.reaper.ReaperHandler;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Version;
import dev.baton.shared.engine.Hint;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.health.Heartbeat;
import dev.baton.shared.health.Probes;
import dev.baton.shared.lambda.Invocation;
import dev.baton.shared.queue.DeadLetters;
import dev.baton.shared.queue.Queue;
import dev.baton.shared.queue.QueueException;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.simulator.Api;
import dev.baton.simulator.Fault;
import dev.baton.simulator.capacity.CapacityWorld;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each check of the control plane, quiet when all is well and firing when it is not. */
class DoctorTest extends DoctorFixture {
  @Test
  void aHealthyPlaneHasNoFindingAndItsProbesOnlyRead() {
    deploy();
    addWebhook();
    whole.moves().addBox("east", "ams", false);
    whole.capacity().request(CapacityWorld.ask("train"));
    world.runFor(Duration.ofMinutes(2));
    int flyCalls = whole.deploys().calls().size();
    int googleCalls = whole.capacity().exchanges().size();

    String probe = examine().path("probe").asText();
    edit(item("presence#east", "presence"), body -> body.replace("simulated", Version.current()));
    read(probe);

    assertThat(checks)
        .allSatisfy(it -> assertThat(it.path("status").asText()).as("%s", it).isEqualTo("ok"));
    assertThat(checks.findValuesAsText("name"))
        .contains("credentials/fly", "credentials/google", "queue/move", "dead-letters/terraform")
        .contains(
            "reaper", "runner", "roster/bundle", "boxes", "version/functions", "version/agents");
    assertThat(whole.deploys().calls().stream().skip(flyCalls))
        .map(Object::toString)
        .containsExactly("GET /v1/apps/shop/machines");
    assertThat(whole.capacity().exchanges().stream().skip(googleCalls))
        .map(it -> it.call().method())
        .containsOnly("GET");
  }

  @Test
  void aFunctionThatHasStoppedAnsweringIsNotExcusedByItsLastAnswer() {
    world.runFor(Duration.ofMinutes(2));
    examine();
    world.plug("move", (event, context) -> new SQSBatchResponse(List.of()));

    assertThat(examine().path("pending")).map(JsonNode::asText).containsExactly("move");

    says("queue/move", "broken", "has not answered a probe in 10s", "trigger");
    says("queue/bundle", "ok");
  }

  @Test
  void aQueueThatCannotBeSentTo() {
    world.faults().always(call -> call.is("send bundle"), Fault.Simple.FAIL);

    assertThat(examine().path("pending")).map(JsonNode::asText).doesNotContain("bundle");

    says("queue/bundle", "broken", "cannot send");
    says("queue/capacity", "ok");
  }

  @Test
  void aProbeThatArrivesLateDisplacesNoNewerAnswer() {
    String probe = examine().path("probe").asText();

    world.platform().queue("deploy").send(new Hint.Look("probe@1").encode(), Duration.ZERO);
    world.runFor(Duration.ofSeconds(5));

    assertThat(world.api().get("/v1/probes/" + probe).body().path("pending"))
        .map(JsonNode::asText)
        .doesNotContain("deploy");
  }

  @Test
  void deadLetters() {
    world.expectError("is not JSON");
    world.platform().queue("capacity").send("poison", Duration.ZERO);
    world.runFor(Duration.ofMinutes(5));

    examine();

    says("dead-letters/capacity", "broken", "1 message", "capacity function's log");
    says("dead-letters/deploy", "ok");
  }

  @ParameterizedTest
  @CsvSource({"-60, behind", "60, ahead of"})
  void aFunctionWithAWrongClock(int seconds, String words) {
    Platform own = world.platform();
    InstantSource wrong = InstantSource.offset(own.clock(), Duration.ofSeconds(seconds));
    Platform skewed = new Platform(own.store(), own.queues(), wrong, own.random(), own.log());
    world.plug("bundle", new BundleHandler(skewed, Workers.ANONYMOUS, world.secrets()));

    examine();

    says("queue/bundle", "broken", words + " the API's");
  }

  @ParameterizedTest
  @ValueSource(strings = {"reaper", "notify"})
  void aScheduledFunctionThatNeverRanOrHasStopped(String function) {
    stop(function);
    assertThat(examine().path("pending")).map(JsonNode::asText).contains(function);
    says(function, "broken", "never run");

    world.faults().clear();
    world.runFor(Duration.ofMinutes(2));
    examine();
    says(function, "ok");

    stop(function);
    world.runFor(Duration.ofMinutes(5));
    examine();
    says(function, "broken", "last ran", "schedule");
  }

  @ParameterizedTest
  @CsvSource({"2, true, failed on 2", "0, false, ran out of time"})
  void aReaperInTrouble(int failed, boolean complete, String words) {
    stop("reaper");
    new Heartbeat(world.platform(), Heartbeat.REAPER).beat(failed, complete);

    examine();

    says("reaper", "warning", words);
  }

  @Test
  void aReaperThatSweepsFourTimesASecondWritesOnceAMinute() {
    stop("reaper");
    ReaperHandler reaper = new ReaperHandler(world.platform());

    for (int sweep = 0; sweep < 4 * 150; sweep++) {
      reaper.handleRequest(Map.of(), new Invocation(world.scheduler()));
      world.runFor(Duration.ofMillis(250));
    }

    assertThat(item(Probes.PARTITION, "reaper").version()).isEqualTo(3);
  }

  @Test
  void aFunctionAndAnAgentOfAnotherRelease() {
    whole.moves().addBox("east", "ams", false);
    world.runFor(Duration.ofMinutes(2));
    String probe = examine().path("probe").asText();
    UnaryOperator<String> older =
        body -> body.replaceAll("\"version\":\"[^\"]*\"", "\"version\":\"0.0.1\"");
    edit(item(Probes.PARTITION, "probe#move"), older);
    edit(item(Probes.PARTITION, "reaper"), older);
    edit(item("presence#east", "presence"), older);

    read(probe);

    says("version/functions", "warning", "move is 0.0.1, reaper is 0.0.1", "sam deploy");
    says("version/agents", "warning", "east is 0.0.1", "baton agent");
  }

  @Test
  void aSilentBoxAndThenALostRosterKey() {
    whole.fleet().add("east", "ams").stopAgent();
    world.runFor(Duration.ofMinutes(3));
    examine();
    says("boxes", "warning", "silent: east");

    edit(item("box", "east"), body -> body.replace("ams", "fra"));
    examine();

    says("boxes", "broken", "does not verify for east");
    says("roster/bundle", "broken", "roster/public-key");
    says("roster/move", "broken");
  }

  @Test
  void aQueueWithNoDeadLetterQueueOrOneThatCannotBeRead() {
    Queue bare = (body, delay) -> {};
    Queue denied =
        new Queue() {
          @Override
          public void send(String body, Duration delay) {}

          @Override
          public Optional<DeadLetters> deadLetters() {
            throw new QueueException("access is denied");
          }
        };
    Platform own = world.platform();
    Platform odd =
        new Platform(
            own.store(),
            Map.of("bare", bare, "denied", denied),
            own.clock(),
            own.random(),
            own.log());
    var http = APIGatewayV2HTTPEvent.RequestContext.Http.builder().withMethod("GET").build();
    var event =
        APIGatewayV2HTTPEvent.builder()
            .withRawPath("/v1/probes/1/checks")
            .withHeaders(Map.of("authorization", "Bearer " + Api.TOKEN))
            .withRequestContext(
                APIGatewayV2HTTPEvent.RequestContext.builder().withHttp(http).build())
            .build();

    var reply =
        new ApiHandler(odd, Hashes.sha256(Api.TOKEN), world.secrets(), world.blobs())
            .handleRequest(event, new Invocation(world.scheduler()));

    checks = Json.read(reply.getBody(), JsonNode.class).path("checks");
    says("dead-letters/bare", "warning", "redrive policy");
    says("dead-letters/denied", "broken", "access is denied");
  }

  @Test
  void aHaltedPlaneStillAnswersAndSaysSo() {
    for (int poll = 0; poll < 6; poll++) {
      world.api().post("/v1/plane/export", "{}");
      world.runFor(Duration.ofSeconds(20));
    }
    world.runFor(Duration.ofMinutes(6));

    examine();

    says("halt", "broken", "baton export FILE");
    assertThat(checks.findValuesAsText("fix")).hasSize(1);
  }

  @Test
  void aWebhookThatFails() {
    addWebhook();
    notify.answerWith(unused -> new Sender.Answered(500, null));
    whole.fleet().add("east", "ams").stopAgent();
    world.runFor(Duration.ofMinutes(6));

    examine();

    says("webhooks", "broken", "hooks.example.com", "baton notify list");
    assertThat(checks.toString()).doesNotContain("secret-path");
  }

  @Test
  void aTokenAboutToExpireIsNamedOnlyToAnAdmin() {
    String reader = createToken("ci", "7d1m");
    createToken("brief", "1h");
    examine();
    says("tokens", "ok");

    world.runFor(Duration.ofMinutes(2));
    examine();
    says("tokens", "warning", "7 days: ci\"");

    Map<String, String> asReader = Map.of("authorization", "Bearer " + reader);
    checks = world.api().call("GET", "/v1/probes/1/checks", asReader, "").body().path("checks");
    says("tokens", "skipped", "*:admin");
    says("webhooks", "skipped", "*:admin");
  }

  @Test
  void aProbeIsNamedByItsNumber() {
    assertThat(world.api().get("/v1/probes/x/checks").code()).isEqualTo("invalid_name");
    assertThat(world.api().get("/v1/probes/999999999999999/checks").status()).isEqualTo(200);
  }

  private String createToken(String name, String ttl) {
    ObjectNode token = Json.object().put("name", name).put("ttl", ttl);
    token.putArray("scopes").add("*:read");
    return world.api().post("/v1/tokens", token.toString()).body().path("token").asText();
  }

  private void addWebhook() {
    String body = Json.object().put("url", "https://hooks.example.com/secret-path").toString();
    assertThat(world.api().post("/v1/webhooks", body).status()).isEqualTo(201);
  }

  private void stop(String function) {
    world.faults().always(call -> call.actor().startsWith(function), Fault.Simple.KILL_BEFORE);
  }

  private Item item(String partition, String sort) {
    return world.store().get(new Key(partition, sort)).orElseThrow();
  }

  private void edit(Item item, UnaryOperator<String> change) {
    world
        .store()
        .put(
            new Item(
                item.key(),
                item.version() + 1,
                item.format(),
                "by-hand",
                change.apply(item.body()),
                null));
  }
}
