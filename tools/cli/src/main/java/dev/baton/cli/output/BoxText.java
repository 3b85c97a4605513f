package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Lists;
import dev.baton.shared.Plural;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Boxes, for people. */
public final class BoxText {
  private BoxText() {}

  public static String table(JsonNode boxes) {
    return Text.listing(
        boxes,
        "No boxes yet. Start with `baton box add`.",
        List.of("NAME", "REGION", "STATE", "LAST SEEN", "AGENT", "NOTE"),
        box ->
            Lists.concat(
                Text.row(box, "name", "region", "state"),
                List.of(lastSeen(box), Text.of(box.path("agent"), "version"), note(box))));
  }

  public static String details(JsonNode box) {
    JsonNode agent = box.path("agent");
    JsonNode fence = box.path("fence");
    Text text =
        new Text()
            .line(Text.of(box, "name") + " is " + Text.of(box, "state"))
            .field(
                "warning",
                isUntrusted(box)
                    ? "its roster entry's signature does not verify, so it gets no work; enroll it"
                        + " again with `baton box add`"
                    : "")
            .field("region", Text.of(box, "region"))
            .field("enrollment", Text.of(box, "enrollment"))
            .field("joined", Text.time(box, "joinedAt"))
            .field("last seen", lastSeen(box))
            .field("agent", Text.of(agent, "version"))
            .field("polls every", Text.duration(agent.path("interval")))
            .field("address", Text.of(agent, "advertise"))
            .field("router", agent.path("router").asBoolean() ? "yes" : "")
            .field(
                "draining", isDraining(box) ? "it takes no instance until `baton box undrain`" : "")
            .field("instances", Text.list(box.path("instances")))
            .field("fenced", fence.isEmpty() ? "" : Text.decree(fence))
            .field("operations", Text.list(box.path("operations")));
    box.path("troubles").forEach(trouble -> text.field("trouble", Text.of(trouble)));
    bundles(text, box.path("bundles"));
    return text.toString();
  }

  public static String lastSeen(JsonNode box) {
    return (box.has("lastSeen") ? Text.time(box, "lastSeen") : "never")
        + (box.path("silent").asBoolean() ? " (silent)" : "");
  }

  public static boolean isDraining(JsonNode box) {
    return box.path("draining").asBoolean();
  }

  /** The names of the bundles that own something on it. */
  public static String bundlesInUse(JsonNode box) {
    return box.path("bundles")
        .valueStream()
        .filter(it -> it.path("resources").asInt() > 0)
        .map(it -> Text.of(it, "name"))
        .collect(Collectors.joining(", "));
  }

  private static String note(JsonNode box) {
    if (isUntrusted(box)) {
      return "its signature does not verify";
    }
    int troubles = box.path("troubles").size();
    return Stream.of(
            troubles == 0 ? "" : Plural.of(troubles, "workload") + " in trouble",
            isDraining(box) ? "draining" : "",
            box.at("/agent/router").asBoolean() ? "router" : "")
        .filter(it -> !it.isEmpty())
        .collect(Collectors.joining(", "));
  }

  private static boolean isUntrusted(JsonNode box) {
    return Text.of(box, "state").equals("untrusted");
  }

  private static void bundles(Text text, JsonNode bundles) {
    if (bundles.isEmpty()) {
      return;
    }
    text.heading("Bundles")
        .table(
            "  ",
            List.of("NAME", "APP", "RESOURCES", "REVISION", "RETIRED"),
            bundles,
            bundle ->
                Lists.plus(
                    Text.row(bundle, "name", "app", "resources", "revision"),
                    Text.list(bundle.path("retired"))));
  }
}
