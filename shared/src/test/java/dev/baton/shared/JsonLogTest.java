package dev.baton.shared;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JsonLogTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final Log log =
      new JsonLog(new PrintStream(out, true, UTF_8), () -> Instant.ofEpochMilli(1500), "Baton/x");

  @Test
  void aLineCarriesTheFieldsOfItsScopesAndNoneOfAnEndedOne() {
    assertThatThrownBy(
            () ->
                log.within(
                    Map.of("operation", "op-1"),
                    () ->
                        log.within(
                            Map.of("step", "route", "level", "forged"),
                            () -> {
                              log.info("two\nlines");
                              throw new IllegalStateException();
                            })))
        .isInstanceOf(IllegalStateException.class);
    log.info("later");

    assertThat(lines())
        .map(line -> line.path("level").asText() + line.path("operation") + line.path("step"))
        .containsExactly("INFO\"op-1\"\"route\"", "INFO");
  }

  @Test
  void aLineOutsideAnyOperationCarriesTheOneThatItNames() {
    String id = "op-0123456789abcdef0123";
    log.failure(id + " is left to the sweeper", new TransientFailure("the queue is down"));
    log.info("no clean-up of shop-0123456789abcdef0123 for now");
    log.within(
        Map.of("operation", "op-1"),
        () -> {
          log.info("waits for " + id);
          return true;
        });

    assertThat(lines())
        .map(line -> line.path("operation").asText())
        .containsExactly(id, "", "op-1");
  }

  @Test
  void metricsAreOneEmbeddedDocumentWithNoDimensionEvenInAScope() throws Exception {
    log.within(
        Map.of("operation", "op-1"),
        () -> {
          log.metrics(Map.of(Metric.OPERATIONS_WAITING, 2, Metric.OPERATIONS_OVERDUE, 0));
          return true;
        });

    JsonNode line = lines().get(0);
    assertThat(line.get("_aws"))
        .isEqualTo(
            Json.parse(
                """
                {"Timestamp": 1500, "CloudWatchMetrics": [{"Namespace": "Baton/x", "Dimensions": [[]],
                 "Metrics": [{"Name": "OperationsWaiting", "Unit": "Count"},
                             {"Name": "OperationsOverdue", "Unit": "Count"}]}]}
                """));
    assertThat(line.path("OperationsWaiting").asInt()).isEqualTo(2);
    assertThat(line.required("OperationsOverdue").asInt()).isZero();
  }

  private List<JsonNode> lines() {
    return out.toString(UTF_8).lines().map(line -> Json.read(line, JsonNode.class)).toList();
  }
}
