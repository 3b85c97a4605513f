package dev.baton.costs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What {@code template.yaml} says of the things that are billed while nothing happens. */
record Template(JsonNode tree) {
  static Template read(Path file) throws IOException {
    return new Template(new YAMLMapper().readTree(file.toFile()));
  }

  /** The memory of a function, such as {@code deploy}. */
  double gigabytes(String function) {
    String name = function.substring(0, 1).toUpperCase(Locale.ROOT) + function.substring(1);
    JsonNode own = tree.requiredAt("/Resources/" + name + "Function/Properties").path("MemorySize");
    return own.asInt(tree.at("/Globals/Function/MemorySize").asInt()) / 1024.0;
  }

  Usage alarms() {
    int metrics =
        resources("AWS::CloudWatch::Alarm").stream()
            .mapToInt(alarm -> alarm.findValues("MetricName").size())
            .sum();
    return Usage.of(Unit.ALARM_METRIC_MONTH, metrics);
  }

  /** A month of empty receives, by that many pollers on each queue. */
  Usage polling(int pollers) {
    long polls = Assumed.MONTH.dividedBy(Assumed.LONG_POLL);
    return Usage.of(Unit.SQS_REQUEST, (double) triggers("SQS") * pollers * polls);
  }

  /** A month of the table's key for that many functions, if it is one that KMS bills for. */
  Usage tableKey(int callers) {
    boolean billed = tree.at("/Resources/Table/Properties/SSESpecification/SSEEnabled").asBoolean();
    long requests = Assumed.MONTH.dividedBy(Assumed.TABLE_KEY_CACHE) * callers;
    return Usage.of(Unit.KMS_REQUEST, billed ? (double) requests : 0);
  }

  private long triggers(String type) {
    return resources("AWS::Serverless::Function").stream()
        .flatMap(function -> function.at("/Properties/Events").valueStream())
        .filter(event -> event.path("Type").asText().equals(type))
        .count();
  }

  private List<JsonNode> resources(String type) {
    return tree.path("Resources")
        .valueStream()
        .filter(resource -> resource.path("Type").asText().equals(type))
        .toList();
  }
}
