package dev.baton.simulator.whole;

import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.bundle.BundleHandler;
import dev.baton.capacity.CapacityHandler;
import dev.baton.capacity.google.AccessTokens;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.capacity.google.GoogleTransport;
import dev.baton.deploy.DeployHandler;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.deploy.fly.FlyTransport;
import dev.baton.reaper.ReaperHandler;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Version;
import dev.baton.shared.engine.Hint;
import dev.baton.shared.engine.Sweeper;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.health.Heartbeat;
import dev.baton.shared.health.Probes;
import dev.baton.shared.lambda.Invocation;
import dev.baton.shared.lambda.LambdaEnvironment;
import dev.baton.shared.secrets.Credentials;
import dev.baton.shared.secrets.Secrets;
import dev.baton.shared.secrets.SecretsException;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.simulator.Api;
import dev.baton.simulator.Fault;
import dev.baton.simulator.World;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.terraform.SimulatedFolder;
import dev.baton.simulator.terraform.SimulatedState;
import dev.baton.terraform.TerraformHandler;
import dev.baton.terraform.aws.FargateLauncher;
import dev.baton.terraform.aws.TaggingApi;
import dev.baton.terraform.port.Launcher;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each check of the control plane, quiet when all is well and firing when it is not. */
class DoctorTest {
  private final WholeWorld whole = WholeWorld.seeded(1);
  private final World world = whole.world();
  private final Map<String, String> secrets = new HashMap<>();
  private JsonNode checks;

  @AfterEach
  void close() {
    whole.close();
  }

  @Test
  void aHealthyPlaneHasNoFindingAndItsProbesOnlyRead() {
    deploy();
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
  void whatATeamDoesNotUseIsNoFault() {
    plugFly(401);
    plugGoogle(401);
    switchRunnerOff();
    world.runFor(Duration.ofMinutes(2));

    examine();

    assertThat(checks.findValuesAsText("fix")).isEmpty();
    says("credentials/fly", "skipped", "not in use");
    says("credentials/google", "skipped", "not in use");
    says("runner", "skipped", "switched off");
  }

  @Test
  void aFlyTokenIsTriedEvenBeforeTheFirstDeploy() {
    examine();
    says("credentials/fly", "ok", "accepted");

    secrets.put(Credentials.FLY, "fm2_revoked");
    plugFly(401);
    examine();

    says("credentials/fly", "broken", "401", "baton credential set fly");
    assertThat(checks.toString()).doesNotContain("fm2_revoked");
  }

  @ParameterizedTest
  @CsvSource({
    "'', 200, broken, no token is stored",
    "fm2_token, 403, broken, refused (app shop)",
    "fm2_token, 404, warning, no app shop",
    "fm2_token, 503, warning, could not be tried"
  })
  void aFlyTokenThatNoLongerServesAnApp(String token, int answer, String status, String words) {
    deploy();
    Optional.of(token)
        .filter(it -> !it.isEmpty())
        .ifPresent(it -> secrets.put(Credentials.FLY, it));
    plugFly(answer);

    examine();

    says("credentials/fly", status, words);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 200, broken, none are stored",
    "ya29.expired, 401, broken, baton credential set google",
    "{}, 200, broken, type must be",
    "ya29.token, 503, warning, could not be tried"
  })
  void googleCredentialsThatNoLongerServeARequest(
      String stored, int answer, String status, String words) {
    whole.capacity().request(CapacityWorld.ask("train"));
    world.runFor(Duration.ofMinutes(1));
    Optional.of(stored)
        .filter(it -> !it.isEmpty())
        .ifPresent(it -> secrets.put(Credentials.GOOGLE, it));
    plugGoogle(answer);

    examine();

    says("credentials/google", status, words);
  }

  @Test
  void aRunWithNoRunner() {
    List<JsonNode> ended = new ArrayList<>();
    SimulatedFolder folder = whole.runs().applied(SimulatedState.of("one", 7, 3));
    folder.run("lab", "adoptions", folder.adoption(), ended::add);
    world.runUntil("the adoption", () -> !ended.isEmpty());
    switchRunnerOff();

    examine();

    says("runner", "broken", "lab cannot be checked or destroyed", "RunnerImage");
  }

  @Test
  void aFunctionThatCannotReadItsSecret() {
    Secrets denied =
        name -> {
          throw new SecretsException("could not read " + name, new IOException());
        };
    world.plug(
        "deploy",
        new DeployHandler(
            world.platform(), Workers.ANONYMOUS, new FlyAccess(answering(200), denied)));

    examine();

    says("credentials/fly", "broken", "could not read fly/token");
    says("queue/deploy", "ok");
  }

  @Test
  void aFunctionThatHasStoppedAnsweringIsNotExcusedByItsLastAnswer() {
    examine();
    world.plug("move", (event, context) -> new SQSBatchResponse(List.of()));

    assertThat(examine().path("pending")).map(JsonNode::asText).containsExactly("move");

    says("queue/move", "broken", "has not answered a probe in 10s", "trigger");
    says("queue/bundle", "ok");
  }

  @Test
  void aQueueThatCannotBeSentTo() {
    world.faults().always(call -> call.is("send bundle"), Fault.Simple.FAIL);

    assertThat(examine().path("pending")).isEmpty();

    says("queue/bundle", "broken", "cannot send");
    says("queue/capacity", "ok");
  }

  @Test
  void aProbeThatArrivesLateDisplacesNoNewerAnswer() {
    String probe = examine().path("probe").asText();

    world.platform().queue("deploy").send(new Hint.Look("probe@1").encode(), Duration.ZERO);
    world.runFor(Duration.ofSeconds(5));

    assertThat(world.api().get("/v1/probes/" + probe).body().path("pending")).isEmpty();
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

  @Test
  void aReaperThatNeverRanOrHasStopped() {
    stopReaper();
    examine();
    says("reaper", "broken", "never run");

    world.faults().clear();
    world.runFor(Duration.ofMinutes(2));
    examine();
    says("reaper", "ok");

    stopReaper();
    world.runFor(Duration.ofMinutes(5));
    examine();
    says("reaper", "broken", "last ran", "schedule");
  }

  @ParameterizedTest
  @CsvSource({"2, true, failed on 2", "0, false, ran out of time"})
  void aReaperInTrouble(int failed, boolean complete, String words) {
    stopReaper();
    new Heartbeat(world.platform()).beat(new Sweeper.Report(5, failed, complete));

    examine();

    says("reaper", "warning", words);
  }

  @Test
  void aReaperThatSweepsFourTimesASecondWritesOnceAMinute() {
    stopReaper();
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
  void aProbeIsNamedByItsNumber() {
    assertThat(world.api().get("/v1/probes/x/checks").code()).isEqualTo("invalid_name");
    assertThat(world.api().get("/v1/probes/999999999999999/checks").status()).isEqualTo(200);
  }

  private JsonNode examine() {
    List<Api.Reply> asked = new ArrayList<>();
    world.api().persist("probe", () -> world.api().post("/v1/probes", ""), asked::add);
    world.runUntil("the probes", () -> !asked.isEmpty());
    world.runFor(Duration.ofSeconds(10));
    String probe = asked.get(0).body().path("probe").asText();
    read(probe);
    return world.api().get("/v1/probes/" + probe).body();
  }

  private void read(String probe) {
    checks = world.api().get("/v1/probes/" + probe + "/checks").body().path("checks");
  }

  private void says(String name, String status, String... words) {
    JsonNode check =
        checks
            .valueStream()
            .filter(it -> it.path("name").asText().equals(name))
            .findFirst()
            .orElseThrow(() -> new AssertionError("no check " + name + " in " + checks));
    assertThat(check.path("status").asText()).as("%s", check).isEqualTo(status);
    assertThat(check.has("fix")).isEqualTo(status.equals("broken") || status.equals("warning"));
    List.of(words).forEach(word -> assertThat(check.toString()).contains(word));
  }

  private void deploy() {
    whole.deploys().push("shop:a", true, Duration.ofSeconds(2));
    whole.deploys().deploy(Ask.of("shop:a", 1));
  }

  private void stopReaper() {
    world.faults().always(call -> call.actor().startsWith("reaper"), Fault.Simple.KILL_BEFORE);
  }

  private void switchRunnerOff() {
    Launcher off = FargateLauncher.from(new LambdaEnvironment(Map.of()), world.scheduler());
    world.plug(
        "terraform",
        new TerraformHandler(
            world.platform(), Workers.ANONYMOUS, world.blobs(), off, TaggingApi.from(Map.of())));
  }

  private void plugFly(int status) {
    FlyAccess access = new FlyAccess(answering(status), this::secret);
    world.plug("deploy", new DeployHandler(world.platform(), Workers.ANONYMOUS, access));
  }

  private static FlyTransport answering(int status) {
    return (call, timeout) -> {
      String echo =
          Json.object().put("error", "no: " + call.headers().get("authorization")).toString();
      return new FlyTransport.Reply(status, echo, null);
    };
  }

  private void plugGoogle(int status) {
    GoogleTransport wire =
        (call, timeout) -> new GoogleTransport.Reply(status, "{\"error\": {\"message\": \"no\"}}");
    AccessTokens tokens = new AccessTokens(this::secret, Map.of(), wire, world.scheduler());
    GoogleAccess access = new GoogleAccess(URI.create("stand-in:/compute/v1/"), wire, tokens);
    world.plug("capacity", new CapacityHandler(world.platform(), Workers.ANONYMOUS, access));
  }

  private Optional<String> secret(String name) {
    return Optional.ofNullable(secrets.get(name));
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
