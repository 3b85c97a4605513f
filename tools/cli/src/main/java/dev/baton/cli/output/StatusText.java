package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Plural;

/** The status of apps, for people: whatever needs one of them comes first. */
public final class StatusText {
  private StatusText() {}

  public static String all(JsonNode status) {
    JsonNode apps = status.path("apps");
    JsonNode boxes = status.path("boxes");
    Text text = AttentionText.concerns(status);
    if (apps.isEmpty()) {
      text.heading(
          "No apps yet. Start with `baton deploy`, `baton bundle apply` or `baton instance"
              + " create`.");
    }
    apps.forEach(app -> describe(text, app));
    if (!boxes.isEmpty()) {
      text.heading("Boxes").line(BoxText.table(boxes).indent(2).stripTrailing());
    }
    return text.toString();
  }

  public static String one(JsonNode app) {
    Text text = AttentionText.concerns(app);
    describe(text, app);
    OperationText.machines(text, app.path("release").path("machines"));
    return text.toString();
  }

  /**
   * The app's own freeze, such as "since 2026-01-02T03:04:05Z by admin: an incident"; empty if it
   * has none.
   */
  public static String freeze(JsonNode app) {
    boolean own =
        Text.of(app, "app").equals("*") || !app.path("freeze").equals(app.path("globalFreeze"));
    return own ? decree(app.path("freeze")) : "";
  }

  /** The same of the freeze of every app. */
  public static String globalFreeze(JsonNode app) {
    return decree(app.path("globalFreeze"));
  }

  private static String decree(JsonNode freeze) {
    String until = freeze.has("until") ? "until " + Text.time(freeze, "until") + ", " : "";
    return freeze.isEmpty() ? "" : until + Text.decree(freeze);
  }

  private static String standby(JsonNode standby) {
    return standby.isEmpty()
        ? ""
        : "release %s until %s: %s"
            .formatted(
                Text.of(standby, "release"),
                Text.time(standby, "until"),
                Text.list(standby.path("machines")));
  }

  private static void describe(Text text, JsonNode app) {
    JsonNode release = app.path("release");
    String serving =
        release.isEmpty()
            ? withoutRelease(app)
            : "release %s on %s"
                .formatted(
                    Text.of(release, "number"),
                    Plural.of(release.path("machines").size(), "machine"));
    text.heading(Text.of(app, "app") + ": " + serving)
        .field("frozen", freeze(app))
        .field("all frozen", globalFreeze(app));
    for (JsonNode operation : app.path("operations")) {
      text.field(
          Text.of(operation, "state"), name(operation) + ", at step " + Text.of(operation, "step"));
    }
    for (JsonNode instance : app.path("instances")) {
      text.field(
          "instance",
          "%s is %s on %s".formatted(Text.row(instance, "name", "state", "box").toArray()));
    }
    for (JsonNode run : app.path("runs")) {
      text.field("run", RunText.brief(run));
    }
    app.path("capacity").forEach(request -> text.field("capacity", CapacityText.brief(request)));
    if (app.has("moreRuns")) {
      text.field("run", "and " + Text.of(app, "moreRuns") + " more: see `baton run list`");
    }
    text.field("standby", standby(app.path("standby"))).field("kept", Text.list(app.path("kept")));
    for (JsonNode leftover : app.path("leftovers")) {
      String problem = Text.of(leftover, "problem");
      text.field("leftover", Text.of(leftover, "id") + (problem.isEmpty() ? "" : ": " + problem));
    }
    text.field("clean-up at", Text.time(app, "cleanupAt"))
        .field("image", Text.of(release, "image"))
        .field("digest", Text.of(release, "digest"))
        .field("deployed", Text.time(release, "committedAt"));
  }

  private static String withoutRelease(JsonNode app) {
    JsonNode instances = app.path("instances");
    long runs = app.path("runs").size() + app.path("moreRuns").asLong();
    long living =
        instances.valueStream().filter(it -> !Text.of(it, "state").equals("deleted")).count();
    if (living == 0 && runs > 0) {
      return Plural.of(runs, "run");
    }
    if (living == 0 && !app.path("capacity").isEmpty()) {
      return Plural.of(app.path("capacity").size(), "capacity request");
    }
    return living == 0 ? "no release on Fly" : Plural.of(living, "instance");
  }

  private static String name(JsonNode operation) {
    return OperationText.hasSubject(operation)
        ? OperationText.name(operation)
        : String.join(" ", Text.row(operation, "kind", "id"));
  }
}
