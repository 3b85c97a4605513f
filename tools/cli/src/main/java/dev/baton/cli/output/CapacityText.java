package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Lists;
import dev.baton.shared.Plural;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Requests for capacity, for people. */
public final class CapacityText {
  private CapacityText() {}

  public static String details(JsonNode request) {
    Text text = new Text().line(Text.of(request, "name") + " is " + Text.of(request, "state"));
    describe(text, request);
    return text.field("next", Text.of(request, "next")).toString();
  }

  public static String listing(JsonNode listing) {
    String requests =
        Text.listing(
            listing.path("capacity"),
            "No requests.",
            List.of(
                "NAME", "STATE", "VMS", "FOR", "PROJECT", "ZONE", "GROUP", "WAITED", "BILLS UNTIL"),
            CapacityText::row);
    Text text = new Text().line(requests);
    if (listing.has("groups")) {
      survey(text, listing);
    }
    return text.toString();
  }

  private static List<String> row(JsonNode request) {
    return Lists.plus(
        Text.row(request, "name", "state", "vms", "runFor", "project", "zone", "mig", "waited"),
        billsUntil(request));
  }

  /** What an operation ended with. */
  static void result(Text text, JsonNode result) {
    if (result.has("groups")) {
      survey(text, result);
    } else if (result.has("state")) {
      String unchanged = result.path("unchanged").asBoolean() ? " (nothing more was bought)" : "";
      describe(text.field("state", Text.of(result, "state") + unchanged), result);
    }
  }

  /** Such as "train is granted, and bills until 2026-01-02T03:04:05Z". */
  static String brief(JsonNode request) {
    String until = billsUntil(request);
    JsonNode successor = request.path("successor");
    String replacement =
        successor.has("error") ? "; its replacement was dropped" : "; a replacement waits";
    return "%s is %s%s%s"
        .formatted(
            Text.of(request, "name"),
            Text.of(request, "state"),
            until.isEmpty() ? "" : ", and bills until " + until,
            successor.isMissingNode() ? "" : replacement);
  }

  private static void describe(Text text, JsonNode request) {
    boolean queued = Text.of(request, "state").equals("queued");
    text.field(
            "asked for",
            Plural.of(request.path("vms").asLong(), "VM") + " for " + Text.of(request, "runFor"))
        .field(
            "group",
            "%s in %s of %s".formatted(Text.row(request, "mig", "zone", "project").toArray()))
        .field("description", Text.of(request, "description"))
        .field("waited", Text.of(request, "waited"))
        .field("gives up", queued ? Text.time(request, "giveUpAt") : "")
        .field("last read", queued ? Text.time(request.path("google"), "at") : "")
        .field("reason", Text.of(request, "reason"));
    if (request.path("mayHaveBeenGranted").asBoolean()) {
      text.field("beware", "it may have been granted: look for its VMs in the group");
    }
    if (request.path("lookingOut").asBoolean()) {
      text.field("watching", "for a request that may still turn up at Google");
    }
    if (request.has("successor")) {
      successor(text, request.path("successor"));
    }
    if (request.has("grant")) {
      grant(text, "VMs", request.path("grant"));
    }
    request.path("kept").forEach(kept -> grant(text, "kept VMs", kept));
  }

  private static void successor(Text text, JsonNode successor) {
    String terms =
        "%s for %s in %s"
            .formatted(
                Plural.of(successor.path("vms").asLong(), "VM"),
                Text.of(successor, "runFor"),
                Text.of(successor, "mig"));
    text.field(
        "successor",
        successor.has("error")
            ? terms + ", never queued: " + Text.of(successor.path("error"), "message")
            : terms + ", to be queued once this request has ended");
  }

  private static void grant(Text text, String label, JsonNode grant) {
    String vms = Text.of(grant, "vms") + " in " + Text.of(grant, "mig");
    if (!grant.path("billing").asBoolean()) {
      boolean deleted = Text.of(grant, "fate").equals("delete");
      text.field(
          label,
          vms + (deleted ? ", deleted" : ", whose time was up at " + Text.time(grant, "deleteAt")));
      return;
    }
    text.field(
        label, vms + ", billing until Google deletes them at " + Text.time(grant, "deleteAt"));
    if (!grant.path("known").asBoolean()) {
      String candidates = grant.path("instances").isEmpty() ? "" : "; they may be among these";
      text.field("cannot tell", "which they are: " + Text.of(grant, "doubt") + candidates);
    }
    text.table(
        "    ",
        grant
            .path("instances")
            .valueStream()
            .map(vm -> List.of(Text.of(vm, "name"), Text.time(vm, "deleteAt")))
            .toList());
  }

  private static void survey(Text text, JsonNode survey) {
    String groups =
        Plural.of(survey.path("groups").asLong(), "group") + " of " + Text.of(survey, "project");
    JsonNode strays = survey.path("unrecorded");
    if (strays.isEmpty()) {
      text.heading("Searched " + groups + ": no request of Baton's there lacks a record.");
    } else {
      text.heading("Searched " + groups + ". These bear Baton's marker but have no record here:")
          .table(
              "  ",
              List.of("NAME", "STATE", "VMS", "ZONE", "GROUP", "APP", "CREATED"),
              strays,
              it ->
                  Lists.plus(
                      Text.row(it, "name", "state", "vms", "zone", "mig", "app"),
                      Text.time(it, "createdAt")));
    }
    if (!survey.path("unreachable").isEmpty()) {
      text.heading("Unreachable, so there may be more: " + Text.list(survey.path("unreachable")));
    }
    if (survey.path("omitted").asInt() > 0) {
      text.line("And " + Text.of(survey, "omitted") + " more than these lists have room for.");
    }
  }

  private static String billsUntil(JsonNode request) {
    return Stream.concat(Stream.of(request.path("grant")), request.path("kept").valueStream())
        .filter(grant -> grant.path("billing").asBoolean())
        .map(grant -> Text.time(grant, "deleteAt"))
        .max(Comparator.naturalOrder())
        .orElse("");
  }
}
