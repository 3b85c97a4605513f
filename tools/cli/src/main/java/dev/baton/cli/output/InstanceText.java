package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Lists;
import java.util.List;
import java.util.Locale;

/** Instances, their snapshots and their operations' results, for people. */
public final class InstanceText {
  private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB");

  private InstanceText() {}

  public static String table(JsonNode instances) {
    return Text.listing(
        instances,
        "No instances. Start with `baton instance create`.",
        List.of("NAME", "APP", "STATE", "BOX", "GENERATION", "LATEST SNAPSHOT", "NOTE"),
        instance ->
            Lists.concat(
                Text.row(instance, "name", "app", "state", "box", "generation"),
                List.of(Text.time(instance.path("latestSnapshot"), "takenAt"), note(instance))));
  }

  public static String details(JsonNode instance) {
    JsonNode spec = instance.path("spec");
    JsonNode move = instance.path("move");
    return new Text()
        .line(Text.of(instance, "name") + " is " + Text.of(instance, "state"))
        .field("problem", Text.of(instance, "problem"))
        .field("app", Text.of(instance, "app"))
        .field("box", Text.of(instance, "box"))
        .field("region", Text.of(instance, "region"))
        .field("address", Text.of(instance, "address"))
        .field("generation", Text.of(instance, "generation"))
        .field("created", Text.time(instance, "createdAt"))
        .field("image", Text.of(spec, "image"))
        .field("command", spec.path("command").isEmpty() ? "" : spec.path("command").toString())
        .field("moving to", Text.of(move, "to"))
        .field("operation", Text.of(instance, "operation"))
        .field("snapshot", latest(instance.path("latestSnapshot")))
        .field("next one", Text.time(instance, "nextSnapshotAt"))
        .field("kept until", Text.time(instance, "keptUntil"))
        .toString();
  }

  public static String snapshots(JsonNode snapshots) {
    return Text.listing(
        snapshots,
        "No snapshots. Take one with `baton instance snapshot`.",
        List.of("ID", "TAKEN", "REASON", "GENERATION", "SIZE", "ENTRIES", "EXPIRES"),
        snapshot ->
            List.of(
                Text.of(snapshot, "id"),
                Text.time(snapshot, "takenAt"),
                Text.of(snapshot, "reason"),
                Text.of(snapshot, "generation"),
                size(snapshot.path("bytes")),
                Text.of(snapshot, "entries"),
                Text.time(snapshot, "expiresAt")));
  }

  static void result(Text text, JsonNode result) {
    if (result.has("summary")) {
      text.line("  " + Text.of(result, "summary"));
    }
    text.field("sent", size(result.path("bytesSent")))
        .field("snapshot", Text.of(result, "snapshot"))
        .field("moved", Text.list(result.path("moved")));
    for (JsonNode left : result.path("left")) {
      text.field("left", Text.of(left, "name") + ": " + Text.of(left, "why"));
    }
  }

  private static String note(JsonNode instance) {
    if (instance.has("problem")) {
      return Text.of(instance, "problem");
    }
    if (instance.has("move")) {
      return "to " + Text.of(instance.path("move"), "to");
    }
    return instance.has("keptUntil") ? "kept until " + Text.time(instance, "keptUntil") : "";
  }

  private static String latest(JsonNode snapshot) {
    return snapshot.isEmpty()
        ? "none yet"
        : "%s, taken %s (%s)"
            .formatted(
                Text.of(snapshot, "id"),
                Text.time(snapshot, "takenAt"),
                size(snapshot.path("bytes")));
  }

  private static String size(JsonNode bytes) {
    if (!bytes.isNumber()) {
      return "";
    }
    double amount = bytes.asDouble();
    int unit = 0;
    for (; amount >= 1024 && unit < UNITS.size() - 1; unit++) {
      amount /= 1024;
    }
    return String.format(Locale.ROOT, unit == 0 ? "%.0f %s" : "%.1f %s", amount, UNITS.get(unit));
  }
}
