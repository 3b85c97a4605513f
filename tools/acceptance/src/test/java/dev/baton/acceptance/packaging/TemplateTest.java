package dev.baton.acceptance.packaging;

import static dev.baton.acceptance.packaging.Template.resource;
import static dev.baton.acceptance.packaging.Template.section;
import static dev.baton.acceptance.packaging.Template.setting;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.acceptance.support.ElasticMq;
import dev.baton.local.aws.AwsResources;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.engine.Timing;
import dev.baton.terraform.contract.record.Folder;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.SdkField;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.core.util.SdkAutoConstructList;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

class TemplateTest {
  private static final String FUNCTIONS = "dev.baton.acceptance.packaging.Template#functions";

  @ParameterizedTest
  @MethodSource(FUNCTIONS)
  void aFunctionOutlivesItsStepAndDiesBeforeItsLease(String function) {
    assertThat(Duration.ofSeconds(setting(function, "Timeout").asLong()))
        .isEqualTo(Timing.FUNCTION_TIMEOUT)
        .isGreaterThan(Timing.STEP_BUDGET)
        .isLessThan(Timing.WORKER_LEASE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Deploy", "Bundle", "Move", "Terraform", "Capacity"})
  void aDeadWorkersMessageReturnsOnlyAfterItsLease(String kind) {
    assertThat(Duration.ofSeconds(resource(kind + "Queue").path("VisibilityTimeout").asLong()))
        .isGreaterThan(Timing.WORKER_LEASE);
  }

  @ParameterizedTest
  @MethodSource(FUNCTIONS)
  void lambdaDoesNotCutAChainOfSteps(String function) {
    assertThat(setting(function, "RecursiveLoop").asText()).isEqualTo("Allow");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Deploy", "Bundle", "Move", "Terraform", "Capacity"})
  void aWorkerGetsOneMessageAtOnceAndMayReportItsFailure(String kind) {
    JsonNode trigger = resource(kind + "Function").at("/Events/Hints/Properties");

    assertThat(trigger.required("BatchSize").asInt()).isEqualTo(1);
    assertThat(trigger.required("MaximumBatchingWindowInSeconds").asInt()).isZero();
    assertThat(trigger.at("/FunctionResponseTypes/0").asText())
        .isEqualTo("ReportBatchItemFailures");
  }

  @ParameterizedTest
  @MethodSource(FUNCTIONS)
  void lambdaCanConstructTheHandler(String function) throws ReflectiveOperationException {
    Class<?> handler = Class.forName(setting(function, "Handler").asText());

    assertThat(handler).isPublic().isAssignableTo(RequestHandler.class);
    assertThat(handler.getConstructors()).anyMatch(made -> made.getParameterCount() == 0);
  }

  @ParameterizedTest
  @MethodSource(FUNCTIONS)
  void theOnlyWildcardsAreForSecretsBlobsTasksAndTwoListings(String function) {
    assertThat(Template.grants(function))
        .isNotEmpty()
        .noneMatch(
            grant ->
                grant
                    .replaceFirst("\\$\\{SecretsPrefix}(apps|roster|notify)/\\*$", "")
                    .replaceFirst("\\$\\{Bucket.Arn}/(instances/|witnesses/|runs/)?\\*$", "")
                    .replace("${RunnerTokens.Arn}/*", "")
                    .replace("task/${RunnerCluster}/*", "")
                    .replaceFirst("^(tag:GetResources|ecs:ListTasks) on \\*$", "")
                    .contains("*"));
  }

  @Test
  void eachFunctionReachesOnlyItsOwnSecrets() {
    assertThat(secrets("ApiFunction"))
        .filteredOn(grant -> !grant.matches("\\w+ (apps|roster|notify)(/\\*)?"))
        .containsExactly("Put fly/token", "Put google/credentials");
    assertThat(secrets("DeployFunction")).containsExactly("Get fly/token");
    assertThat(secrets("BundleFunction")).containsExactly("Get roster/public-key");
    assertThat(secrets("MoveFunction")).containsExactly("Get roster/public-key");
    assertThat(secrets("CapacityFunction")).containsExactly("Get google/credentials");
    assertThat(secrets("TerraformFunction")).isEmpty();
    assertThat(secrets("ReaperFunction")).isEmpty();
    assertThat(secrets("NotifyFunction"))
        .containsExactly("Get notify/*", "Delete notify/*", "Get roster/public-key");
  }

  @Test
  void eachFunctionReachesOnlyTheBlobsThatItWorksWith() {
    String runs = "${Bucket.Arn}/" + Folder.ofRun("any").path().replace("any/", "*");
    String list = "s3:ListBucket on Bucket.Arn";
    List<String> everyBlob =
        Stream.of("${Bucket.Arn}/instances/*", "${Bucket.Arn}/witnesses/*", runs)
            .flatMap(
                it ->
                    Stream.of("Get", "Put", "Delete").map(verb -> "s3:" + verb + "Object on " + it))
            .toList();
    Map<String, List<String>> allowed =
        Map.of(
            "ApiFunction", Lists.plus(everyBlob, list),
            "MoveFunction",
                List.of(
                    list,
                    "s3:GetObject on ${Bucket.Arn}/instances/*",
                    "s3:DeleteObject on ${Bucket.Arn}/instances/*",
                    "s3:GetObject on ${Bucket.Arn}/witnesses/*",
                    "s3:PutObject on ${Bucket.Arn}/witnesses/*",
                    "s3:DeleteObject on ${Bucket.Arn}/witnesses/*"),
            "TerraformFunction",
                List.of(
                    list,
                    "s3:GetObject on " + runs,
                    "s3:DeleteObject on " + runs,
                    "s3:PutObject on ${RunnerTokens.Arn}/*"));

    for (String function : Template.functions()) {
      assertThat(Template.grants(function))
          .filteredOn(grant -> grant.startsWith("s3:"))
          .containsExactlyInAnyOrderElementsOf(allowed.getOrDefault(function, List.of()));
    }
  }

  @Test
  void theBucketIsPrivateAndEncryptedAndExpiresNothing() {
    JsonNode bucket = resource("Bucket");

    assertThat(bucket.required("PublicAccessBlockConfiguration"))
        .hasSize(4)
        .allMatch(JsonNode::asBoolean);
    assertThat(bucket.findValuesAsText("SSEAlgorithm")).containsExactly("AES256");
    assertThat(bucket.has("LifecycleConfiguration")).isFalse();
    assertThat(resource("BucketPolicy").findValuesAsText("Effect")).containsOnly("Deny");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Deploy", "Bundle", "Move", "Terraform", "Capacity"})
  void aQueueIsFedByTheApiAndTheReaperAndIsItsWorkersOnlyOne(String kind) {
    String queue = kind + "Queue.Arn";

    for (String sender : List.of("ApiFunction", "ReaperFunction", kind + "Function")) {
      assertThat(Template.grants(sender)).contains("sqs:SendMessage on " + queue);
      assertThat(Template.environment(sender))
          .containsEntry("BATON_QUEUE_" + kind.toUpperCase(Locale.ROOT), kind + "Queue");
    }
    assertThat(Template.grants(kind + "Function"))
        .filteredOn(grant -> grant.startsWith("sqs:"))
        .allMatch(grant -> grant.endsWith(queue));
    assertThat(resource(kind + "Function").at("/Events/Hints/Properties/Queue").asText())
        .isEqualTo(queue);
    assertThat(resource(kind + "Queue").at("/RedrivePolicy/deadLetterTargetArn").asText())
        .isEqualTo(kind + "DeadLetters.Arn");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ReaperFunction", "TerraformFunction"})
  void whatSweepsOrReapsMayReadTheDueIndex(String function) {
    assertThat(Template.grants(function)).contains("dynamodb:Query on ${Table.Arn}/index/due");
  }

  @Test
  void everyVerbAndEveryKindOfAuthorizationReachesTheApisAlias() {
    JsonNode api = resource("HttpApi");
    JsonNode route =
        api.requiredAt("/DefinitionBody/paths/$default/x-amazon-apigateway-any-method");
    JsonNode integration = route.required("x-amazon-apigateway-integration");

    assertThat(api.has("Auth")).isFalse();
    assertThat(api.path("StageName").asText()).isEqualTo("$default");
    assertThat(route.path("isDefaultRoute").asBoolean()).isTrue();
    assertThat(integration.path("payloadFormatVersion").asText()).isEqualTo("2.0");
    assertThat(integration.at("/uri/1/Alias").asText())
        .isEqualTo("ApiFunction.Alias")
        .isEqualTo(resource("HttpApiPermission").path("FunctionName").asText());
  }

  /**
   * Fifty times a second is an agent's pace while a service is paused, and five while it is busy.
   */
  @Test
  void theThrottleLeavesRoomForAThousandBoxesOfWhichFortyAreBusyAndFourPaused() {
    assertThat(resource("HttpApi").required("DefaultRouteSettings").properties())
        .map(it -> it.getKey() + " " + it.getValue().asText())
        .containsOnly(
            "ThrottlingRateLimit ApiRequestsPerSecond",
            "ThrottlingBurstLimit ApiRequestsPerSecond");
    assertThat(section("Parameters").requiredAt("/ApiRequestsPerSecond/Default").asInt())
        .isGreaterThan(1000 / 15 + 40 * 5 + 4 * 50);
  }

  @ParameterizedTest
  @MethodSource(FUNCTIONS)
  void aFunctionRunsFromASnapshotOnArmIn512Megabytes(String function) {
    assertThat(setting(function, "Runtime").asText()).isIn("java21", "java25");
    assertThat(setting(function, "Architectures")).map(JsonNode::asText).containsExactly("arm64");
    assertThat(setting(function, "MemorySize").asInt()).isEqualTo(512);
    assertThat(setting(function, "SnapStart").path("ApplyOn").asText())
        .isEqualTo("PublishedVersions");
    assertThat(setting(function, "AutoPublishAlias").asText()).isEqualTo("live");
  }

  @ParameterizedTest
  @MethodSource(FUNCTIONS)
  void aChangeOfAnyParameterThatAFunctionReadsPublishesAVersion(String function) {
    String variables =
        section("Globals").at("/Function/Environment")
            + " "
            + resource(function).get("Environment");

    assertThat(section("Parameters").fieldNames())
        .toIterable()
        .filteredOn(variables::contains)
        .isNotEmpty()
        .allSatisfy(
            it ->
                assertThat(resource("Settings").path("Description").asText())
                    .contains("${" + it + "}"));
    assertThat(Template.environment(function)).containsValue("Settings");
    assertThat(resource(function).path("AutoPublishAliasAllProperties").asBoolean()).isTrue();
    assertThat(resource(function).required("VersionDescription").toString())
        .contains("Settings", variables.contains("RunnerTask") ? "RunnerTask" : "Settings");
  }

  @ParameterizedTest
  @MethodSource(FUNCTIONS)
  void aFunctionHasARoleOfItsOwnThatWritesOnlyItsOwnLog(String function) {
    String role = function.replace("Function", "Role");
    String logs = function.replace("Function", "Logs");

    assertThat(resource(function).path("Role").asText()).isEqualTo(role + ".Arn");
    assertThat(resource(role).has("ManagedPolicyArns")).isFalse();
    assertThat(resource(function).at("/LoggingConfig/LogGroup").asText()).isEqualTo(logs);
    assertThat(Template.grants(function))
        .filteredOn(grant -> grant.startsWith("logs:"))
        .containsOnly(
            "logs:CreateLogStream on " + logs + ".Arn", "logs:PutLogEvents on " + logs + ".Arn");
  }

  @Test
  void aRestoredTableTakesThePlaceOfTheStacksOwnEverywhere() {
    List<JsonNode> uses = new ArrayList<>(section("Resources").findValues("Resource"));
    uses.removeIf(it -> !it.toString().contains("Table"));
    uses.add(section("Globals").requiredAt("/Function/Environment/Variables/BATON_TABLE"));
    uses.add(section("Outputs").requiredAt("/TableName/Value"));

    assertThat(uses)
        .hasSizeGreaterThan(Template.functions().size())
        .allSatisfy(
            use -> {
              assertThat(use.path(0).asText()).isEqualTo("IsRestored");
              assertThat(use.path(1).asText()).contains("ExistingTableName");
              assertThat(use.path(1).asText().endsWith("/index/due"))
                  .isEqualTo(use.path(2).asText().endsWith("/index/due"));
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"Table", "Bucket", "BucketPolicy"})
  void whatHoldsDataOutlivesTheStack(String name) {
    JsonNode resource = section("Resources").required(name);

    assertThat(resource.path("DeletionPolicy").asText()).isEqualTo("Retain");
    assertThat(resource.path("UpdateReplacePolicy").asText()).isEqualTo("Retain");
  }

  /** The guided deploy offers no default for NoEcho, and stops at an event with no authorizer. */
  @Test
  void aGuidedDeployTakesEveryDefault() {
    assertThat(section("Parameters").properties())
        .allSatisfy(
            it -> {
              JsonNode parameter = it.getValue();
              assertThat(parameter.has("NoEcho")).isFalse();
              assertThat(parameter.required("Default").asText())
                  .matches(parameter.path("AllowedPattern").asText(".+"));
            });
    assertThat(section("Resources").findValuesAsText("Type")).doesNotContain("Api", "HttpApi");
    // Named roles and policies would need a capability that it does not grant.
    assertThat(section("Resources").findValues("RoleName")).isEmpty();
    assertThat(section("Resources").findValues("ManagedPolicyName")).isEmpty();
  }

  @Test
  void theParametersAndOutputsThatScriptsNameAreThere() {
    assertThat(section("Parameters").fieldNames())
        .toIterable()
        .contains("AdminTokenSha256", "SecretsPrefix", "RunnerImage", "RunnerRoleArns")
        .contains("OrphanRegions", "AlarmTopicArn");
    assertThat(section("Outputs").fieldNames())
        .toIterable()
        .contains("ApiUrl", "TableName", "CapacityRoleArn", "RunnerTaskRoleArn");
  }

  @Test
  void twoStacksInOneRegionShareNoName() {
    assertThat(section("Resources").findParents("ScheduleExpression"))
        .isNotEmpty()
        .allMatch(schedule -> schedule.path("Name").toString().contains("AWS::StackId"));
    assertThat(section("Resources").findValuesAsText("LogGroupName"))
        .allMatch(name -> name.endsWith("Logs") || name.contains("${AWS::StackName}"));
  }

  @Test
  void theTableIsTheOneThatTestsRunOnWithRecoveryAndEncryption() {
    ObjectNode declared = resource("Table").deepCopy();

    assertThat(declared.remove("PointInTimeRecoverySpecification"))
        .singleElement()
        .matches(JsonNode::asBoolean);
    assertThat(declared.remove("SSESpecification").path("SSEEnabled").asBoolean()).isTrue();
    assertThat(declared.put("TableName", "baton"))
        .isEqualTo(Json.tree(plain(AwsResources.table("baton"))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Deploy", "Bundle", "Move", "Terraform", "Capacity"})
  void theQueueIsTheOneThatTestsRunOn(String kind) throws IOException {
    try (ElasticMq server = ElasticMq.start();
        SqsClient sqs = server.clients().sqsForLongPolls()) {
      String url = AwsResources.ensureQueue(sqs, "deploy");
      Map<String, String> created =
          sqs.getQueueAttributes(get -> get.queueUrl(url).attributeNames(QueueAttributeName.ALL))
              .attributesAsStrings();

      JsonNode declared = resource(kind + "Queue");
      assertThat(declared.path("VisibilityTimeout").asText())
          .isEqualTo(created.get("VisibilityTimeout"));
      assertThat(declared.at("/RedrivePolicy/maxReceiveCount").asInt())
          .isEqualTo(Json.parse(created.get("RedrivePolicy")).required("maxReceiveCount").asInt());
    }
  }

  private static List<String> secrets(String function) {
    return Template.grants(function).stream()
        .filter(grant -> grant.startsWith("ssm:"))
        .map(grant -> grant.replaceFirst("ssm:(\\w+)Parameter\\w* on .*\\{SecretsPrefix}", "$1 "))
        .toList();
  }

  /** An SDK request as maps and lists, under the API's names, which CloudFormation shares. */
  private static Object plain(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(TemplateTest::plain).toList();
    }
    if (!(value instanceof SdkPojo pojo)) {
      return value;
    }
    var members = new HashMap<String, Object>();
    for (SdkField<?> field : pojo.sdkFields()) {
      Object member = field.getValueOrDefault(pojo);
      if (member != null && !(member instanceof SdkAutoConstructList)) {
        members.put(field.memberName(), plain(member));
      }
    }
    return members;
  }
}
