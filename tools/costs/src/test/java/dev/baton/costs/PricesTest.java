package dev.baton.costs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PricesTest {
  @Test
  void aStepIsTheSumOfItsUnits() {
    Usage step =
        Usage.of(Unit.STEP, 1)
            .plus(Unit.INVOCATION, 1)
            .plus(Unit.SQS_REQUEST, 3)
            .plus(Unit.READ_UNIT, 2)
            .plus(Unit.WRITE_UNIT, 4)
            .plus(Unit.INDEX_WRITE_UNIT, 2)
            .plus(Unit.GB_SECOND, 0.03);
    // 0.20 + 1.20 + 0.25 + 2.50, and 0.40 for the time.
    assertThat(step.times(7).dollarsForAMillionSteps()).isCloseTo(4.55, within(1e-4));
    assertThat(step.slowedBy(5).dollarsForAMillionSteps()).isCloseTo(6.15, within(1e-4));
  }

  @Test
  void bytesArePricedByTheGibibyte() {
    assertThat(Usage.of(Unit.LOG_BYTE, 1L << 31).dollars()).isCloseTo(1.00, within(1e-9));
    assertThat(Usage.of(Unit.TABLE_BYTE_MONTH, 1L << 31).dollars()).isCloseTo(0.90, within(1e-9));
  }

  @Test
  void aTemplateGivesItsAlarmsPollersKeyAndMemory() throws IOException {
    String yaml =
        """
        Globals: {Function: {MemorySize: 512}}
        Resources:
          Table: {Properties: {SSESpecification: {SSEEnabled: true}}}
          OneFunction:
            Type: AWS::Serverless::Function
            Properties: {MemorySize: 2048, Events: {Queue: {Type: SQS}}}
          TwoFunction:
            Type: AWS::Serverless::Function
            Properties: {Events: {Minute: {Type: ScheduleV2}}}
          Plain: {Type: "AWS::CloudWatch::Alarm", Properties: {MetricName: a}}
          Sum:
            Type: AWS::CloudWatch::Alarm
            Properties: {Metrics: [{Expression: s}, {Metric: {MetricName: b}}, {Metric: {MetricName: b}}]}
        """;
    Template template = new Template(new YAMLMapper().readTree(yaml));
    assertThat(template.alarms().dollars()).isCloseTo(0.30, within(1e-9));
    // 730 hours of 180 polls, twice over, and of 12 requests for the key.
    assertThat(template.polling(2).dollars()).isCloseTo(0.10512, within(1e-9));
    assertThat(template.tableKey(1).dollars()).isCloseTo(0.02628, within(1e-9));
    assertThat(template.gigabytes("one")).isEqualTo(2);
    assertThat(template.gigabytes("two")).isEqualTo(0.5);
  }
}
