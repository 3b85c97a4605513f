package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Lists;
import java.util.List;
import java.util.stream.Collectors;

/** Terraform runs, for people. */
public final class RunText {
  private RunText() {}

  public static String table(JsonNode runs) {
    return Text.listing(
        runs,
        "No runs. Start with `baton run adopt`.",
        List.of("NAME", "APP", "STATUS", "OBJECTS", "PLACE", "SLOT", "EXPIRES"),
        run ->
            Lists.plus(
                Text.row(run, "name", "app", "status", "resources", "place", "slot"), expiry(run)));
  }

  public static String details(JsonNode run) {
    JsonNode lock = run.path("lock");
    JsonNode last = run.path("last");
    return new Text()
        .line(Text.of(run, "name") + " is " + Text.of(run, "status"))
        .field("app", Text.of(run, "app"))
        .field("objects", objects(run))
        .field(
            "state",
            "version %s, serial %s, format %s"
                .formatted(Text.row(run, "stateVersion", "serial", "stateFormat").toArray()))
        .field("lineage", Text.of(run, "lineage"))
        .field("place", Text.of(run, "place"))
        .field("slot", Text.of(run, "slot"))
        .field("started", Text.time(run, "startedAt"))
        .field("expires", expiry(run))
        .field("next try", Text.time(run, "retryAt"))
        .field("module", Text.of(run.path("module"), "source"))
        .field("variables", Text.list(run.path("variables")))
        .field("secret vars", Text.list(run.path("secretVars")))
        .field(
            "env",
            run.path("env")
                .propertyStream()
                .map(it -> it.getKey() + "=" + Text.of(it.getValue()))
                .collect(Collectors.joining(", ")))
        .field("secret env", Text.list(run.path("secretEnv")))
        .field("role", Text.of(run, "roleArn"))
        .field("busy with", Text.of(run, "operation"))
        .field(
            "lock",
            lock.isEmpty()
                ? ""
                : "%s, by %s since %s"
                    .formatted(Text.of(lock, "id"), Text.of(lock, "who"), Text.time(lock, "since")))
        .field(
            "last",
            last.isEmpty()
                ? ""
                : String.join(" ", Text.row(last, "kind", "operation", "outcome", "code")).strip()
                    + " at "
                    + Text.time(last, "at"))
        .field("next", Text.of(run, "next"))
        .toString();
  }

  public static String versions(JsonNode versions) {
    return new Text()
        .table(
            "",
            List.of("VERSION", "SERIAL", "OBJECTS", "BYTES", "BY", "SAVED"),
            versions,
            it ->
                Lists.plus(
                    Text.row(it, "version", "serial", "resources", "bytes", "savedBy"),
                    Text.time(it, "savedAt")))
        .toString();
  }

  /** Such as "lab is ready, and expires at 2030-01-31T18:00:00Z". */
  public static String brief(JsonNode run) {
    return "%s is %s, and %s"
        .formatted(
            Text.of(run, "name"),
            Text.of(run, "status"),
            run.has("expiresAt") ? "expires at " + expiry(run) : "never expires");
  }

  static void result(Text text, JsonNode run) {
    text.field("status", Text.of(run, "status"))
        .field("objects", objects(run))
        .field("to destroy", isLive(run) ? Text.of(run, "planned") : "")
        .field("slot", isLive(run) ? Text.of(run, "slot") : "")
        .field("expires", expiry(run));
  }

  static void reaped(Text text, JsonNode result) {
    if (result.has("due")) {
      text.field("due", result.path("due").isEmpty() ? "nothing" : Text.list(result.path("due")));
    }
    text.field("destroyed", Text.list(result.path("destroyed")));
    for (String fate : List.of("failed", "skipped")) {
      result
          .path(fate)
          .forEach(it -> text.field(fate, Text.of(it, "run") + ": " + Text.of(it, "message")));
    }
    for (JsonNode it : result.path("orphans")) {
      text.field("orphan", Text.of(it, "arn") + ", expired at " + Text.time(it, "expiredAt"));
    }
    result.path("unchecked").forEach(it -> text.field("unchecked", Text.of(it)));
    if (result.path("dryRun").asBoolean()) {
      text.line("Nothing was changed.");
    }
  }

  private static String objects(JsonNode run) {
    int tainted = run.path("tainted").asInt();
    return Text.of(run, "resources") + (tainted == 0 ? "" : ", of which " + tainted + " tainted");
  }

  private static String expiry(JsonNode run) {
    if (!isLive(run)) {
      return "";
    }
    return run.has("expiresAt") ? Text.time(run, "expiresAt") : "never";
  }

  private static boolean isLive(JsonNode run) {
    return run.has("status") && !Text.of(run, "status").equals("absent");
  }
}
