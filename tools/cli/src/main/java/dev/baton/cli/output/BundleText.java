package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Lists;
import dev.baton.shared.Plural;
import java.util.List;

/** Bundles, their plans and the results of their operations, for people. */
public final class BundleText {
  private BundleText() {}

  public static String inventory(JsonNode bundle) {
    JsonNode resources = bundle.path("resources");
    Text text =
        new Text()
            .line(
                "%s on %s owns %s"
                    .formatted(
                        Text.of(bundle, "name"),
                        Text.of(bundle, "box"),
                        Plural.of(resources.size(), "resource")))
            .field("app", Text.of(bundle, "app"))
            .field("revision", Text.of(bundle, "revision"))
            .field("retired", Text.list(bundle.path("retired")));
    if (!resources.isEmpty()) {
      text.line("")
          .table(
              "  ",
              List.of("ID", "KIND", "STATE", "PROTECTED", "PATH"),
              resources,
              BundleText::row);
    }
    return text.toString();
  }

  private static List<String> row(JsonNode resource) {
    return Lists.concat(
        Text.row(resource, "id", "kind", "state"),
        List.of(resource.path("protect").asBoolean() ? "yes" : "no", Text.of(resource, "path")));
  }

  /** Lists only what would change, so that one removal is not lost among a thousand lines. */
  public static String plan(JsonNode plan) {
    Text text =
        new Text()
            .line(
                "Plan for %s on %s: %s"
                    .formatted(Text.row(plan, "bundle", "box", "summary").toArray()))
            .table(
                "  ",
                plan.path("changes")
                    .valueStream()
                    .filter(change -> !Text.of(change, "action").equals("keep"))
                    .map(change -> Text.row(change, "action", "id", "kind", "detail"))
                    .toList());
    if (!plan.path("checked").asBoolean()) {
      text.heading("The box did not answer, so this goes by Baton's record and shows no drift.");
    }
    if (!plan.path("obstacles").isEmpty()) {
      text.heading("An apply would be refused:");
      plan.path("obstacles").forEach(obstacle -> text.line("  " + Text.of(obstacle)));
    }
    String consent = "--confirm " + Text.of(plan, "confirm");
    if (plan.has("confirm") && !Text.list(plan.path("obstacles")).contains(consent)) {
      text.heading("These removals need " + consent);
    }
    return text.heading("Nothing was changed.").toString();
  }

  /** Adds what a bundle's operation did, and what it had to leave. */
  static void result(Text text, JsonNode result) {
    text.field("summary", Text.of(result, "summary"));
    text.field("file", Text.of(result, "file"));
    for (JsonNode left : result.path("left")) {
      text.field("left", Text.of(left, "id") + ": " + Text.of(left, "why"))
          .field("by hand", Text.of(left, "byHand"));
    }
  }
}
