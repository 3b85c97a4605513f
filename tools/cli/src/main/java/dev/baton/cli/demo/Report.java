package dev.baton.cli.demo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What the demo measured, and whether that is good enough.
 *
 * @param operation the second deploy, as it ended
 * @param endedAt when it was seen to have ended
 */
record Report(
    List<Visit> visits, Outage outage, JsonNode operation, JsonNode events, Instant endedAt) {

  private static final Duration RESUME_LIMIT = Duration.ofSeconds(5);

  /** Empty if the demo passed. */
  List<String> problems() {
    List<String> problems = new ArrayList<>();
    if (!state().equals("succeeded")) {
      problems.add("the deploy did not succeed: " + Api.outcome(operation));
    }
    if (!outage.cameMidway(events)) {
      problems.add("the kill missed the time between the new machines' creation and the commit");
    }
    if (!failures().isEmpty()) {
      problems.add(
          "%d of %d requests failed, the first with %s"
              .formatted(failures().size(), visits.size(), failures().get(0).answer()));
    }
    if (servedWhileDown() == 0) {
      problems.add("no request was served while the control plane was down");
    }
    if (!servingAtEnd().equals(List.of(Demo.NEW_VERSION))) {
      problems.add(Demo.NEW_VERSION + " alone should serve at the end, not " + servingAtEnd());
    }
    if (outage.timeToResume(events).filter(it -> it.compareTo(RESUME_LIMIT) <= 0).isEmpty()) {
      problems.add("the deploy did not resume within " + RESUME_LIMIT.toSeconds() + " s");
    }
    return problems;
  }

  JsonNode toJson() {
    ObjectNode report =
        Json.object()
            .put("ok", problems().isEmpty())
            .put("standIn", true)
            .put("state", state())
            .put("requests", visits.size())
            .put("failures", failures().size())
            .put("servedWhileDown", servedWhileDown())
            .put("stepAtKill", outage.step());
    secondsToResume().ifPresent(seconds -> report.put("secondsToResume", seconds));
    report.set("answeredBy", Json.tree(answeredBy()));
    report.set("servingAtEnd", Json.tree(servingAtEnd()));
    if (!problems().isEmpty()) {
      report
          .putObject("error")
          .put("code", "demo_failed")
          .put("message", String.join("; ", problems()));
    }
    return report;
  }

  String toText() {
    String versions =
        answeredBy().entrySet().stream()
            .map(version -> version.getValue() + " by " + version.getKey())
            .collect(joining(", "));
    return String.join(
        "\n",
        "Measured on the local Machines stand-in, not on Fly:",
        "  deploy             " + state(),
        "  requests           " + visits.size() + " (" + versions + ")",
        "  failures           " + failures().size(),
        "  served while down  " + servedWhileDown(),
        "  step at the kill   " + outage.step(),
        "  seconds to resume  " + secondsToResume().map(String::valueOf).orElse("never"),
        "  serving at the end " + String.join(", ", servingAtEnd()));
  }

  private String state() {
    return operation.path("state").asText();
  }

  private List<Visit> failures() {
    return visits.stream().filter(visit -> !visit.served()).toList();
  }

  private long servedWhileDown() {
    return visits.stream().filter(Visit::served).filter(outage::covers).count();
  }

  private Map<String, Long> answeredBy() {
    return visits.stream()
        .filter(Visit::served)
        .collect(groupingBy(Visit::answer, TreeMap::new, counting()));
  }

  private List<String> servingAtEnd() {
    return visits.stream()
        .filter(visit -> visit.served() && visit.sentAt().isAfter(endedAt))
        .map(Visit::answer)
        .distinct()
        .sorted()
        .toList();
  }

  /** Rounded up to a hundredth, so that a miss never reads as the limit. */
  private Optional<Double> secondsToResume() {
    return outage.timeToResume(events).map(time -> Math.ceil(time.toNanos() / 1e7) / 100);
  }
}
