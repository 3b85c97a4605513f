package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** What needs a person, for that person. */
public final class AttentionText {
  private AttentionText() {}

  /** The concerns and the operations in progress, and nothing of the apps. */
  public static String brief(JsonNode report) {
    Text text = concerns(report);
    if (report.path("attention").isEmpty()) {
      text.line("Nothing needs a person.");
    }
    JsonNode operations = report.path("operations");
    if (!operations.isEmpty()) {
      text.heading("In progress")
          .table(
              "  ",
              operations
                  .valueStream()
                  .map(it -> Text.row(it, "id", "kind", "resource", "state", "step"))
                  .toList());
    }
    return more(text, report, "moreOperations").toString();
  }

  /** Empty if there are none. */
  static Text concerns(JsonNode report) {
    Text text = new Text();
    section(text, "Needs a person", report, true);
    section(text, "Not to forget", report, false);
    return more(text, report, "moreAttention");
  }

  private static void section(Text text, String heading, JsonNode report, boolean urgent) {
    List<JsonNode> concerns =
        report
            .path("attention")
            .valueStream()
            .filter(it -> it.path("urgent").asBoolean() == urgent)
            .toList();
    if (!concerns.isEmpty()) {
      text.heading(heading);
    }
    for (JsonNode concern : concerns) {
      text.line("  " + Text.of(concern, "message")).line("    next: " + Text.of(concern, "next"));
    }
  }

  private static Text more(Text text, JsonNode report, String count) {
    return report.has(count)
        ? text.line("  And " + Text.of(report, count) + " more: ask for one app.")
        : text;
  }
}
