package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Lists;
import dev.baton.shared.Plural;
import java.util.ArrayList;
import java.util.List;

/** The audit, for people. */
public final class AuditText {
  private AuditText() {}

  public static String of(JsonNode listing) {
    JsonNode entries = listing.path("entries");
    if (entries.isEmpty()) {
      return "No entries.";
    }
    List<String> headings = List.of("WHEN", "WHO", "ACTION", "APP", "SUBJECT", "OUTCOME", "NOTES");
    Text text = new Text().table("", headings, entries, AuditText::row);
    if (listing.has("nextCursor")) {
      text.heading("There may be more: add --cursor " + Text.of(listing, "nextCursor"));
    }
    return text.toString();
  }

  private static List<String> row(JsonNode entry) {
    String outcome = entry.has("state") ? "state" : "outcome";
    List<String> act = Text.row(entry, "actor", "action", "app", "subject", outcome);
    return Lists.concat(List.of(Text.time(entry, "at")), Lists.plus(act, notes(entry)));
  }

  private static String notes(JsonNode entry) {
    List<String> notes = new ArrayList<>(Text.row(entry, "operation", "reason"));
    JsonNode details = entry.path("details");
    details
        .fieldNames()
        .forEachRemaining(name -> notes.add(name + ": " + Text.time(details, name)));
    JsonNode repeats = entry.path("repeats");
    if (!repeats.isEmpty()) {
      notes.add(
          "repeated %s, last at %s"
              .formatted(
                  Plural.of(repeats.path("count").asLong(), "time"), Text.time(repeats, "lastAt")));
    }
    return String.join("; ", Lists.without(notes, String::isEmpty));
  }
}
