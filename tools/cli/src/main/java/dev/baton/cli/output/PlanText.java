package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.Plural;
import java.util.Map;
import java.util.stream.Collectors;

/** What a deploy would do, for people. Values that may be secret are left out. */
public final class PlanText {
  private PlanText() {}

  public static void describe(Text text, JsonNode reply) {
    JsonNode plan = reply.path("plan");
    text.field("image", Text.of(plan, "image"))
        .field("regions", regions(plan))
        .field("secrets", Text.of(plan, "secretsVersion"))
        .field("health", Text.duration(plan.path("healthTimeout")) + " for a new machine to pass")
        .field("settle", Text.duration(plan.path("settle")) + " for routes to spread")
        .field("booting", "at most " + Text.of(plan, "concurrency") + " at once");
    course(text, reply);
    plan.path("groups")
        .forEachEntry((name, config) -> group(text, name, config, plan.path("counts").path(name)));
  }

  /** What happens on the way, which no comparison of configs shows. */
  static void course(Text text, JsonNode reply) {
    JsonNode plan = reply.path("plan");
    JsonNode release = reply.path("release");
    text.field("replacing", release.isEmpty() ? "" : current(release))
        .field("runs first", releaseCommand(plan.path("releaseCommand")))
        .field("approval", approval(plan.path("handling")));
    plan.path("mounts").forEachEntry((group, mount) -> text.field("volume", volume(group, mount)));
    text.field("leaving", Text.list(plan.path("leave")))
        .field("kept", Text.list(reply.path("kept")));
  }

  private static String approval(JsonNode handling) {
    return handling.has("approvalTimeout")
        ? "by %s, within %s"
            .formatted(
                handling.has("secondPerson") ? "someone else" : "anyone who may approve",
                Text.duration(handling.path("approvalTimeout")))
        : "";
  }

  private static String releaseCommand(JsonNode command) {
    return command.isEmpty()
        ? ""
        : Json.write(command.at("/config/init/cmd"))
            + ", for at most "
            + Text.duration(command.path("timeout"));
  }

  private static String volume(String group, JsonNode mount) {
    return "%s at %s (%s GB if new); group %s is updated in place"
        .formatted(Text.of(mount, "name"), Text.of(mount, "path"), Text.of(mount, "sizeGb"), group);
  }

  private static String current(JsonNode release) {
    return "release %s on %s %s"
        .formatted(
            Text.of(release, "number"),
            Plural.of(release.path("machines").size(), "machine"),
            release.has("image") ? "(" + Text.of(release, "image") + ")" : "")
        .strip();
  }

  private static String regions(JsonNode plan) {
    if (!plan.path("regions").isEmpty()) {
      return Text.list(plan.path("regions"));
    }
    String primary = Text.of(plan, "primaryRegion");
    return "where the app runs now" + (primary.isEmpty() ? "" : ", else " + primary);
  }

  private static void group(Text text, String name, JsonNode config, JsonNode count) {
    String size =
        count.isInt() ? Plural.of(count.asInt(), "machine") : "as many machines as now, else 1";
    text.heading("Group " + name + ": " + size).field("env", names(config.path("env")));
    for (JsonNode service : config.path("services")) {
      String ports =
          service
              .path("ports")
              .valueStream()
              .map(
                  port ->
                      port.has("port")
                          ? Text.of(port, "port")
                          : Text.of(port, "start_port") + "-" + Text.of(port, "end_port"))
              .collect(Collectors.joining(", "));
      text.field(
          "service",
          "port %s%s, with %s"
              .formatted(
                  Text.of(service, "internal_port"),
                  ports.isEmpty() ? "" : " behind " + ports,
                  Plural.of(service.path("checks").size(), "check")));
    }
    text.field("checks", names(config.path("checks")));
    for (JsonNode container : config.path("containers")) {
      text.field("container", String.join(" ", Text.row(container, "name", "image")));
    }
    JsonNode guest = config.path("guest");
    text.field(
        "guest",
        guest
            .propertyStream()
            .filter(it -> it.getValue().isValueNode())
            .map(it -> it.getKey() + " " + it.getValue().asText())
            .collect(Collectors.joining(", ")));
  }

  private static String names(JsonNode object) {
    return object.propertyStream().map(Map.Entry::getKey).collect(Collectors.joining(", "));
  }
}
