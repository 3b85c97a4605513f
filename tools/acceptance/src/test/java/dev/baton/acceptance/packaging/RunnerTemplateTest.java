package dev.baton.acceptance.packaging;

import static dev.baton.acceptance.packaging.Template.resource;
import static dev.baton.acceptance.packaging.Template.section;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.support.Project;
import dev.baton.shared.Json;
import dev.baton.terraform.aws.FargateLauncher;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the template promises of the Terraform runner. */
class RunnerTemplateTest {
  @Test
  void theRunnerIsOffUntilAnImageIsGiven() throws IOException {
    assertThat(section("Parameters").requiredAt("/RunnerImage/Default").asText()).isEmpty();
    assertThat(section("Conditions").get("HasRunner"))
        .isEqualTo(Json.parse("[[\"RunnerImage\", \"\"]]"));
    assertThat(section("Resources").properties())
        .filteredOn(
            it ->
                it.getKey().startsWith("Runner")
                    || it.getValue().path("Type").asText().matches("AWS::(ECS|EC2)::.*"))
        .isNotEmpty()
        .allMatch(it -> it.getValue().path("Condition").asText().equals("HasRunner"));
  }

  @Test
  void theNetworkHasNothingThatBillsByTheHourAndLetsNothingIn() {
    assertThat(section("Resources").findValuesAsText("Type"))
        .filteredOn(type -> type.matches("AWS::(ECS|EC2)::.*"))
        .map(type -> type.substring("AWS::EC2::".length()))
        .containsOnly(
            "Cluster",
            "TaskDefinition",
            "VPC",
            "Subnet",
            "SubnetRouteTableAssociation",
            "InternetGateway",
            "VPCGatewayAttachment",
            "RouteTable",
            "Route",
            "SecurityGroup");
    assertThat(section("Resources").findValues("SecurityGroupIngress")).isEmpty();
    assertThat(resource("RunnerRoute").path("GatewayId").asText()).isEqualTo("RunnerGateway");
  }

  @Test
  void aModuleCanAssumeTheListedRolesAndDoNothingElse() throws IOException {
    JsonNode role = resource("RunnerTaskRole");
    JsonNode statements =
        Json.parse(
            """
            ["HasRunnerRoles",
             [{"Effect": "Allow", "Action": ["sts:AssumeRole"], "Resource": "RunnerRoleArns"},
              {"Effect": "Deny", "Action": ["sts:AssumeRole"], "NotResource": "RunnerRoleArns"},
              {"Effect": "Deny", "NotAction": ["sts:AssumeRole"], "Resource": "*"}],
             [{"Effect": "Deny", "Action": ["*"], "Resource": "*"}]]
            """);

    assertThat(resource("RunnerTask").path("TaskRoleArn").asText()).isEqualTo("RunnerTaskRole.Arn");
    assertThat(role.has("ManagedPolicyArns")).isFalse();
    assertThat(role.get("Policies").findValues("Statement")).containsExactly(statements);
  }

  @Test
  void theContainerIsTheLaunchersAndHasTwoMinutesToSave() {
    JsonNode container = resource("RunnerTask").requiredAt("/ContainerDefinitions/0");

    assertThat(container.path("Name").asText()).isEqualTo(FargateLauncher.CONTAINER);
    assertThat(container.path("StopTimeout").asInt()).isEqualTo(120);
    assertThat(container.at("/LinuxParameters/InitProcessEnabled").asBoolean()).isTrue();
    assertThat(container.path("Environment").findValuesAsText("Name")).containsExactly("BATON_URL");
    assertThat(container.at("/Environment/0/Value"))
        .isEqualTo(section("Outputs").at("/ApiUrl/Value"));
  }

  @Test
  void onlyFargateReadsATokenAndTheFileGoesInADay() {
    JsonNode denial = resource("RunnerTokensPolicy").at("/PolicyDocument/Statement/0");

    assertThat(denial.path("Effect").asText()).isEqualTo("Deny");
    assertThat(denial.at("/Action/0").asText()).isEqualTo("s3:GetObject");
    assertThat(denial.at("/Condition/ArnNotEquals/aws:PrincipalArn"))
        .isEqualTo(resource("RunnerTask").required("ExecutionRoleArn"));
    assertThat(resource("RunnerExecutionRole").findValuesAsText("Resource"))
        .containsExactly("${RunnerTokens.Arn}/*", "RunnerTokens.Arn");
    assertThat(resource("RunnerTokens").findValuesAsText("ExpirationInDays")).containsExactly("1");
  }

  @Test
  void theFunctionMayRunOnlyTheRunnerAndPassOnlyItsRoles() {
    assertThat(Template.grants("TerraformFunction"))
        .filteredOn(grant -> grant.matches("(ecs|iam):.*"))
        .map(grant -> grant.replaceFirst("arn:.*:task/", ""))
        .containsExactlyInAnyOrder(
            "ecs:RunTask on RunnerTask",
            "ecs:ListTasks on *",
            "ecs:DescribeTasks on ${RunnerCluster}/*",
            "ecs:StopTask on ${RunnerCluster}/*",
            "iam:PassRole on RunnerTaskRole.Arn",
            "iam:PassRole on RunnerExecutionRole.Arn");
    assertThat(resource("TerraformRole").findValuesAsText("ecs:cluster"))
        .containsExactly("RunnerCluster.Arn", "RunnerCluster.Arn");
  }

  @Test
  void theAlarmListensToTheFunctionsOwnLog() {
    JsonNode filter = resource("DestroyFailures");
    JsonNode metric = filter.at("/MetricTransformations/0");
    JsonNode alarm = resource("DestroyFailedAlarm");

    assertThat(filter.required("LogGroupName"))
        .isEqualTo(resource("TerraformFunction").at("/LoggingConfig/LogGroup"));
    assertThat(filter.path("FilterPattern").asText())
        .contains("$.level = \"ERROR\"", "$.message = \"destroy failed:*\"");
    assertThat(alarm.required("Namespace")).isEqualTo(metric.get("MetricNamespace"));
    assertThat(alarm.required("MetricName")).isEqualTo(metric.get("MetricName"));
  }

  @ParameterizedTest
  @CsvSource({
    "AdminTokenSha256, abc, false",
    "AlarmEmail, ops@example.com, true",
    "AlarmEmail, ops, false",
    "NotifyAllowedNetworks, '10.1.0.0/16, fd00::/8', true",
    "NotifyAllowedNetworks, example.com, false",
    "ExistingTableName, baton-restored, true",
    "ExistingTableName, *, false",
    "RunnerImage, registry.example.com/runner@sha256:0a, true",
    "RunnerRoleArns, arn:aws:iam::123456789012:role/team/destroy, true",
    "RunnerRoleArns, arn:aws:iam::123456789012:role/*, false",
    "OrphanRegions, 'eu-west-1, us-gov-west-1', true",
    "OrphanRegions, eu-west-1a, false"
  })
  void aParameterTakesOnlyWhatWorks(String name, String value, boolean taken) {
    assertThat(value.matches(section("Parameters").get(name).required("AllowedPattern").asText()))
        .isEqualTo(taken);
  }

  @Test
  void theImagePinsWhatCiTestsAndRunsTheRunnerWithoutRootOrAShell() throws IOException {
    List<String> image = Files.readAllLines(Project.root().resolve("tools/runner/Dockerfile"));
    List<String> ci = Files.readAllLines(Project.root().resolve(".ci/run"));

    assertThat(image)
        .filteredOn(line -> line.contains(" TERRAFORM="))
        .map(line -> line.replaceFirst(".* TERRAFORM=(\\w+)", "$1_version"))
        .hasSize(2)
        .isSubsetOf(ci);
    assertThat(image).filteredOn(line -> line.startsWith("USER")).containsExactly("USER 10001");
    assertThat(image).last().asString().startsWith("ENTRYPOINT [\"java\"");
  }
}
