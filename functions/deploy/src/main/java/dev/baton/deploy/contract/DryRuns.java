package dev.baton.deploy.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Observations;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what a deploy or a rollback would do. It changes nothing. */
final class DryRuns {
  private static final Duration FRESH = Duration.ofSeconds(30);

  private final Platform platform;
  private final Observations observations;

  DryRuns(Platform platform) {
    this.platform = platform;
    this.observations = new Observations(platform);
  }

  /** Asks the deploy function to look at the app, since the API cannot. */
  Response look(Request request) {
    request.fields();
    Response before = lastLook(request);
    observations.ask(Kinds.QUEUE, Kinds.resource(request.path("app")));
    return new Response(202, Map.of(), before.body());
  }

  /** Only the number: what was seen holds the app's environment. */
  Response lastLook(Request request) {
    String subject = Kinds.resource(Names.app(request.path("app")));
    return Response.ok(
        Map.of(
            "number",
            observations.latest(subject).map(Observations.Observation::number).orElse(0L)));
  }

  ObjectNode plan(Spec spec, List<String> fileWarnings) {
    String resource = Kinds.resource(spec.app());
    List<String> warnings = new ArrayList<>(fileWarnings);
    Starter starter = new Starter(platform);
    Optional<Refusal> obstacle =
        spec.handling().rollbackOf() == null
            ? starter.obstacle(spec.app(), resource)
            : starter.obstacle(resource);
    obstacle.ifPresent(it -> warnings.add("It would be refused now: " + it.getMessage()));
    Optional<Observations.Observation> look =
        observations.latest(resource).filter(it -> it.at().plus(FRESH).isAfter(platform.now()));
    look.map(Observations.Observation::problem)
        .ifPresent(it -> warnings.add("Fly could not be read: " + it));
    Optional<JsonNode> seen = look.map(Observations.Observation::seen);
    if (!spec.handling().adopt()
        && seen.filter(it -> it.path("needsAdopt").asBoolean()).isPresent()) {
      warnings.add("flyctl manages this app: the deploy needs --adopt.");
    }
    Running running =
        seen.map(it -> Json.read(it, Running.class)).orElseGet(() -> recorded(spec.app()));
    ObjectNode reply = Json.object().put("dryRun", true).put("app", spec.app());
    reply.put(
        "comparedWith",
        running.groups().isEmpty() ? "nothing" : seen.isPresent() ? "fly" : "record");
    reply.set("changes", Json.tree(Diff.between(running, spec)));
    JsonNode plan = Json.tree(spec);
    if (spec.handling().rollbackOf() != null) {
      // Whoever asks for a rollback did not send these values.
      Stream.of("env", "files", "headers")
          .forEach(key -> plan.findParents(key).forEach(it -> ((ObjectNode) it).remove(key)));
    }
    reply.set("plan", plan);
    return warnings.isEmpty() ? reply : reply.set("warnings", Json.tree(warnings));
  }

  private Running recorded(String app) {
    return PastRelease.current(new Table(platform), app)
        .map(Running::of)
        .orElse(new Running(Map.of()));
  }
}
