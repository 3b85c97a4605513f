package dev.baton.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.command.StartOptions;
import dev.baton.shared.Json;
import dev.baton.shared.Plural;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command that has a runner work on a run. */
final class JobOptions {
  @Mixin Subject subject = new Subject();

  @Option(
      names = "--var",
      paramLabel = "K=V",
      description = "A variable that has no recorded value, as after -var.")
  List<String> vars = new ArrayList<>();

  @Option(
      names = "--place",
      paramLabel = "LABEL",
      description = "Refuse if it is in another place.")
  @Nullable String place;

  @Mixin StartOptions start = new StartOptions();

  /** Takes the route's last word, and the verb for a dry run. */
  int submit(Session session, String route, String verb) {
    String path = subject.path() + "/" + route;
    ObjectNode body = Json.object();
    body.set("vars", Json.tree(Pair.all(vars, "--var")));
    Optional.ofNullable(place).ifPresent(it -> body.put("place", it));
    subject.app.name().ifPresent(it -> body.put("app", it));
    Call.requireKey(start.key());
    ApiClient api = session.api();
    if (start.isDryRun()) {
      JsonNode run = subject.read(api);
      String would =
          "Would %s the %s of %s."
              .formatted(verb, Plural.of(run.path("resources").asLong(), "object"), subject.name);
      return DryRun.say(session, would, "run", run);
    }
    if (subject.app.name().isPresent()) {
      Lookup.unless("unknown_run", () -> subject.read(api));
    }
    return start.submit(session, "POST", path, body, start.deadline(session));
  }
}
