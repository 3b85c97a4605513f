package dev.baton.acceptance.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.acceptance.support.Project;
import dev.baton.benchmark.lambda.LambdaProcess;
import dev.baton.benchmark.lambda.RuntimeApi;
import dev.baton.benchmark.lambda.Stack;
import dev.baton.benchmark.lambda.Triggers;
import dev.baton.local.queue.Delivery;
import dev.baton.local.queue.Inbox;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.engine.Audit;
import dev.baton.shared.engine.Hint;
import dev.baton.shared.state.Act;
import dev.baton.shared.store.Item;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the functions as they are deployed: each zip under AWS's runtime interface client, primed
 * and restored. They start once, so the tests that need an empty table go before the tour.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 480, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EventsTest {
  private static final String FUNCTIONS = "dev.baton.acceptance.packaging.Template#functions";

  /** What Lambda itself uses of a role, to write the log and to poll the queue. */
  private static final String LAMBDAS_OWN =
      "\\w+ (logs:.*|sqs:(ReceiveMessage|DeleteMessage) .*)|(\\w+)Function sqs:GetQueueAttributes"
          + " on \\3Queue.Arn";

  @TempDir static Path home;
  private static PackagedStack packaged;
  private static List<AwsCall> callsOfPriming;
  private static List<Item> itemsOfPriming;
  private static boolean toured;

  /** Not once for all, so that the report shows each test that a missing program skips. */
  @BeforeEach
  void primeAndRestore() throws Exception {
    if (callsOfPriming == null) {
      stop();
      packaged = new PackagedStack(Files.createTempDirectory(home, "stack"));
      packaged.start();
      itemsOfPriming = packaged.stack.store().scan(null, 10);
      callsOfPriming = packaged.calls.calls();
      packaged.functions.values().forEach(LambdaProcess::restore);
    }
  }

  @AfterAll
  static void stop() throws Exception {
    if (packaged != null) {
      packaged.close();
    }
  }

  @ParameterizedTest
  @MethodSource(FUNCTIONS)
  @Order(1)
  void primingRunsWithoutAFaultAndOnlyReadsOneItem(String function) throws Exception {
    assertThat(log(function).stream().map(line -> line.path("message").asText()).limit(1))
        .containsExactly("primed");
    assertThat(callsOfPriming)
        .filteredOn(call -> call.caller().equals(Template.module(function)))
        .isNotEmpty()
        .allMatch(call -> call.operation().equals("GetItem"))
        .allMatch(call -> call.signedBy().equals(RuntimeApi.KEY_BEFORE));
    assertThat(itemsOfPriming).isEmpty();
    if (packaged.stack.queues().containsKey(function)) {
      assertThat(packaged.stack.inbox(function).receive(Duration.ZERO)).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("workers")
  @Order(2)
  void theSampleHintIsStaleAndSoIsDropped(String function) throws IOException {
    JsonNode reply = invoke(function, sample(function));

    assertThat(reply.required("batchItemFailures")).isEmpty();
    assertThat(packaged.stack.store().scan(null, 10)).isEmpty();
  }

  @Test
  @Order(2)
  void foreignRequestsAreUnauthenticatedAndWithATokenHaveNoRoute() throws IOException {
    for (String name :
        List.of("get-no-body", "iam", "jwt", "lambda-authorizer", "live-encoded-path")) {
      ObjectNode event = foreign("http-v2-" + name + ".json");
      assertError(invoke("ApiFunction", event), 401, "unauthenticated");

      event.withObjectProperty("headers").put("authorization", "Bearer " + Stack.TOKEN);
      assertError(invoke("ApiFunction", event), 404, "unknown_route");
    }
    assertThat(packaged.stack.store().scan(null, 10)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"sqs-json-body.json, not a Baton hint", "sqs-message-attributes.json, not JSON"})
  @Order(2)
  void aForeignMessageFailsAloneAndTheLogSaysWhy(String name, String reason) throws IOException {
    ObjectNode batch = foreign(name);
    String id = batch.at("/Records/0/messageId").asText();

    JsonNode alone = invoke("DeployFunction", batch);
    batch.withArrayProperty("Records").add(sample("DeployFunction").at("/Records/0"));
    JsonNode accompanied = invoke("DeployFunction", batch);

    assertThat(List.of(alone, accompanied))
        .allSatisfy(it -> assertThat(it.findValuesAsText("itemIdentifier")).containsExactly(id));
    assertThat(log("DeployFunction"))
        .anySatisfy(line -> assertThat(line.toString()).contains(id, reason, "requestId"));
    assertThat(packaged.stack.store().scan(null, 10)).isEmpty();
  }

  @Test
  @Order(2)
  void terraformsBasicPasswordIsTakenForTheToken() throws IOException {
    assertError(invoke("ApiFunction", sample("backend-lock")), 423, "run_absent");
  }

  @ParameterizedTest
  @MethodSource("scheduled")
  @Order(3)
  void theSampleScheduleIsTheTemplatesAndPublishesWhatTheAlarmsWatch(String function)
      throws IOException {
    JsonNode input = Template.resource(function).findValue("Input");
    assertThat(sample(function)).isEqualTo(Json.parse(input.asText()));

    // For the reaper's first run to delete.
    new Audit(packaged.platform()).record(Act.of("ci", "freeze", "shop"), Instant.EPOCH, "old");

    invoke(function, sample(function));

    List<JsonNode> metrics = log(function, "metrics");
    assertThat(metrics).hasSize(1);
    JsonNode directive = metrics.get(0).at("/_aws/CloudWatchMetrics/0");
    assertThat(metrics.get(0).at("/_aws/Timestamp").isIntegralNumber()).isTrue();
    assertThat(directive.path("Namespace").asText()).isEqualTo("Baton/" + Stack.NAME);
    assertThat(directive.path("Dimensions")).hasToString("[[]]");
    assertThat(directive.findValuesAsText("Name"))
        .isNotEmpty()
        .isSubsetOf(Template.section("Resources").findValuesAsText("MetricName"))
        .allMatch(name -> metrics.get(0).path(name).isInt());
  }

  @Test
  @Order(3)
  void withoutSnapStartAnEventBridgeRuleSweepsToo() throws IOException {
    String event = foreign("scheduled-rule.json").toString();
    try (LambdaProcess reaper = packaged.coldStart("ReaperFunction")) {
      assertThat(reaper.invoke(event))
          .isEqualTo(Json.parse("{\"visited\": 0, \"failed\": 0, \"complete\": true}"));
      assertThat(reaper.output()).noneMatch(line -> line.contains("primed"));
    }
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void theSampleRequestStartsADeployWhoseLostHintTheReaperSendsAgain() throws Exception {
    JsonNode reply = invoke("ApiFunction", sample("ApiFunction"));

    assertThat(reply.path("statusCode").asInt()).as(reply.toString()).isEqualTo(202);
    String id = Json.parse(reply.path("body").asText()).required("id").asText();
    assertThat(reply.at("/headers/location").asText()).isEqualTo("/v1/operations/" + id);
    assertThat(log("ApiFunction", "request"))
        .last()
        .satisfies(
            line -> assertThat(line.path("operation").asText()).isEqualTo(id),
            line -> assertThat(line.path("httpStatus").asInt()).isEqualTo(202));
    Hint lost = takeHint(id);

    JsonNode swept = invoke("ReaperFunction", Json.object().put("wakeAll", true));

    assertThat(swept.path("visited").asInt()).isPositive();
    assertThat(takeHint(id)).isEqualTo(lost);
  }

  @Test
  void everyCallOfTheTourIsAllowedAndEveryFunctionMadeSome() throws Exception {
    tour();

    packaged.calls.assertAllowed();
    assertThat(packaged.calls.needs()).containsOnlyKeys(Template.functions());
  }

  @Test
  void theCheckFailsWithoutAnyOneGrantThatWasUsed() throws Exception {
    tour();
    Map<String, Set<Grant>> needs = packaged.calls.needs();

    for (String function : Template.functions()) {
      assertThat(packaged.calls.used(function)).hasSizeGreaterThan(2);
      for (String taken : packaged.calls.used(function)) {
        List<Grant> rest =
            Lists.without(Template.role(function), it -> it.toString().equals(taken));

        assertThat(CallLog.denied(Map.of(function, needs.get(function)), unused -> rest))
            .as("%s without %s", function, taken)
            .isNotEmpty();
      }
    }
  }

  /** A grant that is added to this list needs a test, or a reason for having none. */
  @Test
  void theGrantsThatTheTourDoesNotUseAreKnown() throws Exception {
    tour();
    List<String> unused = new ArrayList<>();
    for (String function : Template.functions()) {
      List<String> used = packaged.calls.used(function);
      Lists.without(Template.grants(function), used::contains)
          .forEach(it -> unused.add(function + " " + it.replaceFirst("arn:.*:parameter", "")));
    }

    assertThat(unused)
        .filteredOn(grant -> !grant.matches(LAMBDAS_OWN))
        .containsExactly(
            // These need agents: see MoveOnAwsTest.
            "MoveFunction s3:GetObject on ${Bucket.Arn}/instances/*",
            "MoveFunction s3:DeleteObject on ${Bucket.Arn}/instances/*",
            "MoveFunction s3:GetObject on ${Bucket.Arn}/witnesses/*",
            "MoveFunction s3:DeleteObject on ${Bucket.Arn}/witnesses/*",
            // No test here uses this: it is for states that were replaced at least a day ago.
            "TerraformFunction dynamodb:DeleteItem on Table.Arn");
  }

  @Test
  void noKeyFromBeforeTheSnapshotSignsACallAfterIt() throws Exception {
    tour();
    List<AwsCall> calls = packaged.calls.calls();

    assertThat(calls.subList(callsOfPriming.size(), calls.size()))
        .map(AwsCall::signedBy)
        .contains(RuntimeApi.KEY_AFTER)
        .doesNotContain(RuntimeApi.KEY_BEFORE);
  }

  @ParameterizedTest
  @MethodSource("workers")
  void eachStepLeavesALineWithItsOperationAndRequest(String function) throws Exception {
    tour();

    assertThat(log(function, "step"))
        .isNotEmpty()
        .allSatisfy(
            line ->
                assertThat(line.fieldNames())
                    .toIterable()
                    .contains("timestamp", "operation", "step", "decision", "requestId"));
  }

  @Test
  void anOperationsEndIsLoggedOnceAndNoSecretIsLoggedOrInTheTable() throws Exception {
    tour();

    assertThat(log("TerraformFunction", "operation ended"))
        .map(line -> line.path("kind").asText() + " " + line.path("status").asText())
        .containsOnlyOnce("run-adopt succeeded", "run-check aborted");
    String[] secrets = {Tour.SECRET, packaged.ssm.parameters.get("/baton/roster/private-key")};
    assertThat(packaged.stack.store().scan(null, 1000).toString()).doesNotContain(secrets);
    for (LambdaProcess function : packaged.functions.values()) {
      assertThat(function.output().toString()).doesNotContain(secrets).doesNotContain(Stack.TOKEN);
    }
  }

  static List<String> workers() {
    return Lists.without(
        Template.functions(), it -> Template.resource(it).findValue("Queue") == null);
  }

  static List<String> scheduled() {
    return Lists.without(
        Template.functions(), it -> Template.resource(it).findValue("Input") == null);
  }

  private static void tour() throws Exception {
    if (!toured) {
      toured = true;
      try (Triggers triggers = new Triggers(packaged.stack, packaged.functions)) {
        new Tour(packaged, triggers.url(), home).take();
      }
    }
  }

  private static JsonNode invoke(String function, JsonNode event) {
    return packaged.functions.get(function).invoke(event.toString());
  }

  /** Every line must be JSON, but for the JVM's note of its options. */
  private static List<JsonNode> log(String function) {
    return packaged.functions.get(function).output().stream()
        .filter(line -> !line.startsWith("Picked up JAVA_TOOL_OPTIONS"))
        .map(line -> Json.read(line, JsonNode.class))
        .toList();
  }

  private static List<JsonNode> log(String function, String message) {
    return Lists.without(log(function), line -> !line.path("message").asText().equals(message));
  }

  private static void assertError(JsonNode reply, int status, String code) throws IOException {
    assertThat(reply.path("statusCode").asInt()).isEqualTo(status);
    assertThat(Json.parse(reply.path("body").asText()).at("/error/code").asText()).isEqualTo(code);
  }

  private static Hint takeHint(String operation) throws InterruptedException {
    Inbox inbox = packaged.stack.inbox("DeployFunction");
    while (true) {
      List<Delivery> deliveries = inbox.receive(Duration.ofSeconds(20));
      assertThat(deliveries).hasSize(1);
      inbox.acknowledge(deliveries.get(0));
      if (deliveries.get(0).body().contains(operation)) {
        return Hint.decode(deliveries.get(0).body());
      }
    }
  }

  /** A function's sample is named after it. */
  private static ObjectNode sample(String name) throws IOException {
    String file = name.replace("Function", "").toLowerCase(Locale.ROOT) + ".json";
    return read(Project.root().resolve("events").resolve(file));
  }

  private static ObjectNode foreign(String name) throws IOException {
    return read(Project.sharedData().resolve("events").resolve(name));
  }

  private static ObjectNode read(Path event) throws IOException {
    return (ObjectNode) Json.parse(Files.readString(event));
  }
}
