package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;

/** Operations, for people. */
public final class OperationText {
  private static final List<String> ID_LISTS =
      List.of("updated", "volumes", "standby", "kept", "leftovers", "foreign");

  private OperationText() {}

  /** Such as "deploy op-1 of shop" or "bundle-apply op-2 of foundation on edge-1". */
  public static String name(JsonNode operation) {
    return "%s %s of %s"
        .formatted(Text.of(operation, "kind"), Text.of(operation, "id"), subject(operation));
  }

  static boolean isOfBundle(JsonNode operation) {
    return Text.of(operation, "kind").startsWith("bundle-");
  }

  /** Whether it is the move function's. */
  static boolean isOfInstances(JsonNode operation) {
    String kind = Text.of(operation, "kind");
    return kind.startsWith("instance-") || List.of("move", "failover", "drain").contains(kind);
  }

  static boolean isOfRun(JsonNode operation) {
    return Text.of(operation, "kind").startsWith("run-");
  }

  static boolean isOfCapacity(JsonNode operation) {
    return Text.of(operation, "kind").startsWith("capacity-");
  }

  static boolean isReap(JsonNode operation) {
    return Text.of(operation, "kind").equals("reap");
  }

  /** Whether it acts on something narrower than its app. */
  static boolean hasSubject(JsonNode operation) {
    return isOfBundle(operation)
        || isOfInstances(operation)
        || isOfRun(operation)
        || isOfCapacity(operation);
  }

  private static String subject(JsonNode operation) {
    List<String> parts = List.of(Text.of(operation, "resource").split("/", -1));
    if ((isOfInstances(operation) || isOfRun(operation) || isOfCapacity(operation))
        && parts.size() >= 2) {
      return parts.get(1);
    }
    if (isReap(operation)) {
      return "expired runs";
    }
    return isOfBundle(operation) && parts.size() >= 3
        ? parts.get(2) + " on " + parts.get(1)
        : Text.of(operation, "app");
  }

  /** How it ended, or where it stands, and what to do next. */
  public static Text summary(JsonNode operation) {
    String step = Text.of(operation, "step");
    String state =
        switch (Text.of(operation, "state")) {
          case "succeeded" -> "succeeded";
          case "failed" -> operation.at("/result/refused").asBoolean() ? "was refused" : "failed";
          case "aborted" -> "was aborted";
          case "waiting" -> "is waiting for a person at step " + step;
          default -> "is running, at step " + step;
        };
    JsonNode result = operation.path("result");
    Text text =
        new Text()
            .line(name(operation) + " " + state)
            .field("error", Text.of(operation.path("error"), "message"))
            .field("reason", Text.of(operation.path("waiting"), "reason"));
    if (isOfBundle(operation)) {
      BundleText.result(text, result);
    } else if (isOfInstances(operation)) {
      InstanceText.result(text, result);
    } else if (isOfRun(operation)) {
      RunText.result(text, result);
    } else if (isOfCapacity(operation)) {
      CapacityText.result(text, result);
    } else if (isReap(operation)) {
      RunText.reaped(text, result);

    } else {
      release(text, result);
    }
    return text.field("next", Text.of(operation.path("waiting"), "next"))
        .field("next", Text.of(result, "next"));
  }

  /** All that is known of it. */
  public static Text details(JsonNode operation) {
    Text text =
        summary(operation)
            .field(
                "requested",
                Text.time(operation, "requestedAt") + " by " + Text.of(operation, "requestedBy"))
            .field("ended", Text.time(operation, "endedAt"));
    operation.path("warnings").forEach(warning -> text.field("warning", warning.asText()));
    return text;
  }

  /** One line of the timeline, with the time since the operation was requested. */
  public static String event(JsonNode operation, JsonNode event) {
    return "%7s  %-16s %s"
        .formatted(elapsed(operation, event), Text.of(event, "step"), Text.of(event, "message"));
  }

  public static Text timeline(Text text, JsonNode operation, JsonNode events) {
    text.heading("Timeline");
    events.forEach(event -> text.line(event(operation, event)));
    return events.isEmpty() ? text.line("  Nothing yet.") : text;
  }

  public static String table(JsonNode operations) {

    String last = operations.valueStream().anyMatch(OperationText::hasSubject) ? "OF" : "";
    return Text.listing(
        operations,
        "No operations.",
        List.of("ID", "KIND", "APP", "STATE", "STEP", "BY", "REQUESTED", last),
        operation ->
            Lists.concat(
                Text.row(operation, "id", "kind", "app", "state", "step", "requestedBy"),
                List.of(
                    Text.time(operation, "requestedAt"),
                    hasSubject(operation) ? subject(operation) : "")));
  }

  private static void release(Text text, JsonNode result) {
    String unchanged = result.path("unchanged").asBoolean() ? " (nothing to change)" : "";
    text.field("release", Text.of(result, "release") + unchanged)
        .field("image", Text.of(result, "image"))
        .field("digest", Text.of(result, "digest"));
    machines(text, result.path("machines"));
    ID_LISTS.forEach(list -> text.field(list, Text.list(result.path(list))));
  }

  static void machines(Text text, JsonNode machines) {
    if (!machines.isEmpty()) {
      text.field("machines", Integer.toString(machines.size()))
          .table(
              "    ",
              machines
                  .valueStream()
                  .map(machine -> Text.row(machine, "id", "group", "region", "name"))
                  .toList());
    }
  }

  private static String elapsed(JsonNode operation, JsonNode event) {
    try {
      Duration elapsed =
          Duration.between(
              Instant.parse(Text.of(operation, "requestedAt")),
              Instant.parse(Text.of(event, "at")));
      return String.format(Locale.ROOT, "%.1fs", Math.max(0, elapsed.toMillis()) / 1000.0);
    } catch (DateTimeParseException e) {
      return "";
    }
  }
}
