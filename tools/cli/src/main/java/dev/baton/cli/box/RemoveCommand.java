package dev.baton.cli.box;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import dev.baton.shared.Plural;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code baton box remove}. */
@Command(
    name = "remove",
    description = {
      "Take a box off the roster. Nothing on it is touched.",
      "Refused while it has operations, instances or, unless it is fenced, resources."
    },
    footer = "  baton box remove edge-1")
final class RemoveCommand implements Callable<Integer> {
  private final Session session;

  @Mixin Subject subject = new Subject();

  @Mixin DryRun dryRun = new DryRun();

  RemoveCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    String path = subject.path();
    if (dryRun.isGiven()) {
      JsonNode box = subject.read(session);
      return DryRun.say(session, forecast(subject.name, box), "box", box);
    }
    JsonNode box = session.api().send(Call.delete(path, "state"));
    session
        .output()
        .result(box, subject.name + " is removed. Its agent's credential no longer works.");
    return Exit.DONE.code();
  }

  private static String forecast(String name, JsonNode box) {
    if (Text.of(box, "state").equals("removed")) {
      return "Would do nothing: " + name + " is already removed.";
    }
    if (!box.path("operations").isEmpty()) {
      throw new Failure(
          Exit.REFUSED, "busy", name + " has operations: " + Text.list(box.path("operations")));
    }
    if (!box.path("instances").isEmpty()) {
      throw new Failure(
          Exit.REFUSED, "box_in_use", name + " has instances: " + Text.list(box.path("instances")));
    }
    int owned =
        box.path("bundles").valueStream().mapToInt(it -> it.path("resources").asInt()).sum();
    if (owned > 0 && !List.of("fenced", "invited").contains(Text.of(box, "state"))) {
      throw new Failure(
          Exit.REFUSED,
          "box_in_use",
          "%s has %s: empty its bundles, or fence it if it is off for good"
              .formatted(name, Plural.of(owned, "resource")));
    }
    return "Would remove " + name + " from the roster.";
  }
}
