package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Lists;
import java.util.List;
import java.util.stream.Collectors;

/** An operation's explanation, for someone who must decide what to do. */
public final class ExplanationText {
  private ExplanationText() {}

  public static String of(JsonNode explanation) {
    JsonNode operation = explanation.path("operation");
    Text text = OperationText.details(operation);
    OperationText.timeline(text, operation, explanation.path("events"));
    if (!explanation.path("uncertain").isEmpty()) {
      text.heading("Sent, and may or may not have happened");
      for (JsonNode effect : explanation.path("uncertain")) {
        text.line("  " + Text.of(effect, "effect") + ", sent at " + Text.time(effect, "sentAt"));
      }
    }
    boolean fresh = explanation.path("fresh").asBoolean();
    if (OperationText.isOfBundle(operation)) {
      summary(text, "the box", "bundle", explanation.path("observation"), fresh);
    } else if (OperationText.isOfCapacity(operation)) {
      summary(text, "Google", "capacity", explanation.path("observation"), fresh);
    } else if (OperationText.isOfInstances(operation)) {
      summary(text, "each box", "move", explanation.path("observation"), fresh);

    } else if (!OperationText.isOfRun(operation) && !OperationText.isReap(operation)) {
      observation(text, explanation.path("observation"), fresh);
    }
    return text.heading("Next: " + Text.of(explanation, "next")).toString();
  }

  private static void summary(
      Text text, String subject, String function, JsonNode observation, boolean fresh) {
    String late = "The view of %s is %s: the %s function did not look in time.";

    if (observation.isEmpty()) {
      text.heading(late.formatted(subject, "missing", function));
    } else if (fresh) {
      text.heading("How " + subject + " stands now (" + Text.time(observation, "at") + ")");
    } else {
      text.heading(late.formatted(subject, "stale", function))
          .line("How it stood at " + Text.time(observation, "at"));
    }
    text.field("unreadable", Text.of(observation, "problem"));
    observation.at("/seen/summary").forEach(line -> text.line("  " + Text.of(line)));
  }

  private static void observation(Text text, JsonNode observation, boolean fresh) {
    JsonNode seen = observation.path("seen");
    if (observation.isEmpty()) {
      text.heading("The view of Fly is missing: the deploy function did not look in time.");
    } else if (fresh) {
      text.heading("What Fly shows now (" + Text.time(observation, "at") + ")");
    } else {
      text.heading("The view of Fly is stale: the deploy function did not look in time.")
          .line("What Fly showed at " + Text.time(observation, "at"));
    }
    text.field("unreadable", Text.of(observation, "problem"));
    if (!seen.has("machines")) {
      text.heading("Serving: unknown");
      return;
    }
    machines(text, seen.path("machines"));
    String serving =
        seen.path("machines")
            .valueStream()
            .filter(machine -> machine.path("serving").asBoolean())
            .map(machine -> Text.of(machine, "id") + " (" + Text.of(machine, "part") + ")")
            .collect(Collectors.joining(", "));
    text.field("not listed", Text.list(seen.path("unlisted")))
        .heading((fresh ? "Serving: " : "Serving then: ") + (serving.isEmpty() ? "none" : serving));
  }

  private static void machines(Text text, JsonNode machines) {
    if (machines.isEmpty()) {
      text.line("  No machines.");
      return;
    }
    text.table(
        "  ",
        List.of("ID", "NAME", "REGION", "PART", "STATE", "CORDONED", "PROGRESS", "PROBLEM"),
        machines,
        ExplanationText::row);
  }

  private static List<String> row(JsonNode machine) {
    String cordoned = machine.path("cordoned").asBoolean() ? "yes" : "no";
    return Lists.concat(
        Text.row(machine, "id", "name", "region", "part", "state"),
        List.of(cordoned, Text.of(machine, "progress"), Text.of(machine, "problem")));
  }
}
