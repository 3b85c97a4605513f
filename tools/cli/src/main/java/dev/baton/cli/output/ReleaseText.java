package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** An app's releases, for people. */
public final class ReleaseText {
  private static final int SHORT_DIGEST = "sha256:".length() + 12;

  private ReleaseText() {}

  public static String table(JsonNode releases) {
    return Text.listing(
        releases,
        "No releases.",
        List.of("RELEASE", "IMAGE", "DIGEST", "MACHINES", "BY", "COMMITTED", "NOTE"),
        ReleaseText::row);
  }

  private static List<String> row(JsonNode release) {
    String digest = Text.of(release, "digest");
    JsonNode machines = release.path("machines");
    return List.of(
        Text.of(release, "number"),
        Text.of(release, "image").replaceFirst("@sha256:.*", ""),
        digest.substring(0, Math.min(digest.length(), SHORT_DIGEST)),
        machines.isArray() ? Integer.toString(machines.size()) : machines.asText(),
        Text.of(release, "requestedBy"),
        Text.time(release, "committedAt"),
        notes(release));
  }

  private static String notes(JsonNode release) {
    List<String> notes = new ArrayList<>();
    if (release.path("current").asBoolean()) {
      notes.add("current");
    }
    if (Text.of(release, "number").equals("0")) {
      notes.add("adopted from flyctl");
    }
    if (release.has("rollbackOf")) {
      notes.add("rollback to " + Text.of(release, "rollbackOf"));
    }
    if (release.has("standbyUntil")) {
      notes.add("on standby until " + Text.time(release, "standbyUntil"));
    }
    return String.join(", ", notes);
  }
}
