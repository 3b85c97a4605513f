package dev.baton.acceptance.packaging;

import static dev.baton.acceptance.packaging.Template.ofType;
import static dev.baton.acceptance.packaging.Template.resource;
import static dev.baton.acceptance.packaging.Template.section;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.support.Project;
import dev.baton.shared.Json;
import dev.baton.shared.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the template promises of alarms, logs and their cost. */
class AlarmsTemplateTest {
  private static final List<String> ALARMS = ofType("AWS::CloudWatch::Alarm");
  private static final JsonNode TOPIC =
      Json.tree(List.of("MakesAlarmTopic", "AlarmTopic", "AlarmTopicArn"));

  @Test
  void everyAlarmTellsTheGivenTopicOrElseTheStacksOwn() {
    assertThat(ALARMS)
        .hasSize(6)
        .allSatisfy(it -> assertThat(resource(it).path("AlarmActions")).containsExactly(TOPIC));
    assertThat(section("Conditions").get("MakesAlarmTopic"))
        .isEqualTo(Json.tree(List.of("AlarmTopicArn", "")));
    assertThat(resource("AlarmSubscription").get("TopicArn")).isEqualTo(TOPIC);
    assertThat(section("Resources").at("/AlarmSubscription/Condition").asText())
        .isEqualTo("HasAlarmEmail");
  }

  @ParameterizedTest
  @CsvSource({
    "ReaperSilentAlarm, SWEEPS, LessThanThreshold, 1, breaching",
    "GaugesSilentAlarm, OPERATIONS_WAITING, LessThanThreshold, 1, breaching",
    "OperationsWaitingAlarm, OPERATIONS_WAITING, GreaterThanThreshold, 0, missing",
    "OperationsOverdueAlarm, OPERATIONS_OVERDUE, GreaterThanThreshold, 0, missing"
  })
  void anAlarmWatchesAMetricAsItIsPublished(
      String name, Metric metric, String comparison, int threshold, String silence) {
    JsonNode alarm = resource(name);

    assertThat(alarm.path("Namespace").asText())
        .isEqualTo(Template.environment("ReaperFunction").get("BATON_METRICS_NAMESPACE"));
    assertThat(alarm.path("MetricName").asText()).isEqualTo(metric.published());
    assertThat(alarm.has("Dimensions")).isFalse();
    assertThat(alarm.path("ComparisonOperator").asText()).isEqualTo(comparison);
    assertThat(alarm.required("Threshold").asInt()).isEqualTo(threshold);
    assertThat(alarm.path("TreatMissingData").asText()).isEqualTo(silence);
  }

  @Test
  void oneAlarmWatchesEveryDeadLetterQueue() {
    assertThat(resource("DeadLettersAlarm").findValuesAsText("Value"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            section("Resources").findValuesAsText("deadLetterTargetArn").stream()
                .map(queue -> queue.replace(".Arn", ".QueueName"))
                .toList());
  }

  @Test
  void theManualSaysWhatToDoAboutEachAlarmAndWhatEachParameterIs() throws IOException {
    String manual = Files.readString(Project.root().resolve("docs/aws.md"));

    assertThat(manual).contains(ALARMS);
    section("Parameters").fieldNames().forEachRemaining(it -> assertThat(manual).contains(it));
  }

  @Test
  void everyLogExpiresAndLambdaPassesLinesOnUnchanged() {
    assertThat(ofType("AWS::Logs::LogGroup")).allMatch(it -> resource(it).has("RetentionInDays"));
    assertThat(section("Globals").at("/Function/LoggingConfig/LogFormat").asText())
        .isEqualTo("Text");
    assertThat(section("Resources").findValues("LogFormat")).isEmpty();
  }

  @Test
  void theAccessLogIsJsonAndHoldsNoHeaderOrQuery() throws IOException {
    JsonNode settings = resource("HttpApi").required("AccessLogSettings");
    String format = settings.path("Format").asText();
    Pattern variable = Pattern.compile("\\$context\\.([\\w.]+)");

    assertThat(settings.path("DestinationArn").asText()).isEqualTo("AccessLogs.Arn");
    assertThat(format).doesNotContain("\n");
    assertThat(Json.parse(variable.matcher(format).replaceAll("1"))).isNotEmpty();
    assertThat(variable.matcher(format).results().map(it -> it.group(1)))
        .containsOnly(
            "requestTimeEpoch",
            "requestId",
            "awsEndpointRequestId",
            "identity.sourceIp",
            "httpMethod",
            "path",
            "status",
            "responseLatency",
            "integrationErrorMessage");
  }

  /** In cents a month, at the list prices of the manual. */
  @Test
  void anIdleStackCostsUnderThreeDollars() {
    long watched =
        ALARMS.stream().mapToLong(it -> resource(it).findValues("MetricName").size()).sum();
    long sentWhenIdle = Metric.values().length - List.of(Metric.OPERATIONS_FAILED).size();
    long queues = section("Resources").findValues("BatchSize").size();
    long schedules = section("Resources").findValues("ScheduleExpression").size();

    assertThat(10 * watched + 30 * sentWhenIdle + 11 * queues + 20 * schedules).isLessThan(300);
    // It would keep Lambda from dropping to two polls of an idle queue.
    assertThat(section("Resources").findValues("ScalingConfig")).isEmpty();
  }
}
