package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.Plural;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** How a plan differs from what runs, for people. The server has hidden what may be secret. */
public final class ChangeText {
  private static final String HIDDEN = "(hidden)";

  private ChangeText() {}

  public static boolean isCompared(JsonNode reply) {
    return List.of("fly", "record").contains(Text.of(reply, "comparedWith"));
  }

  public static void describe(Text text, JsonNode reply) {
    PlanText.course(text, reply);
    String basis =
        Text.of(reply, "comparedWith").equals("fly")
            ? "what runs on Fly"
            : "Baton's record, which may differ from Fly";
    JsonNode changes = reply.path("changes");
    String count = changes.isEmpty() ? "no changes" : Plural.of(changes.size(), "change");
    text.heading("Compared with " + basis + ": " + count);
    Map<String, List<JsonNode>> byGroup =
        changes
            .valueStream()
            .collect(
                Collectors.groupingBy(
                    it -> Text.of(it, "group"), TreeMap::new, Collectors.toList()));
    byGroup.forEach(
        (group, ofGroup) -> {
          if (!group.isEmpty()) {
            text.heading("Group " + group);
          }
          text.table("  ", ofGroup.stream().map(ChangeText::row).toList());
        });
  }

  private static List<String> row(JsonNode change) {
    String path = Text.of(change, "path");
    if (!change.has("from")) {
      return List.of("+ " + path, value(change.path("to")));
    }
    if (!change.has("to")) {
      return List.of("- " + path, value(change.path("from")));
    }
    String from = value(change.path("from"));
    String to = value(change.path("to"));
    return List.of(
        "~ " + path, from.equals(HIDDEN) && to.equals(HIDDEN) ? HIDDEN : from + " -> " + to);
  }

  /** JSON keeps a value on one line, and tells "1" from 1. */
  private static String value(JsonNode value) {
    return HIDDEN.equals(value.textValue()) ? HIDDEN : Json.write(value);
  }
}
