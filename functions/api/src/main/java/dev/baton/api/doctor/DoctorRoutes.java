package dev.baton.api.doctor;

import dev.baton.shared.Check;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.Version;
import dev.baton.shared.access.Verb;
import dev.baton.shared.box.Roster;
import dev.baton.shared.health.Probes;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.secrets.Credentials;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sending probes, awaiting their answers, and the findings. */
public final class DoctorRoutes {
  private final Platform platform;
  private final Probes probes;
  private final QueueChecks queues;
  private final PlaneChecks plane;

  private record Progress(String probe, List<String> pending) {}

  private record Findings(String version, List<Check> checks) {}

  public DoctorRoutes(Platform platform, Roster roster, Credentials credentials) {
    this.platform = platform;
    this.probes = new Probes(platform);
    this.queues = new QueueChecks(platform, credentials);
    this.plane = new PlaneChecks(platform, roster);
  }

  public List<Route> routes() {
    Need need = Need.everyApp(Verb.READ);
    return List.of(
        new Route("GET", "/v1/version", Need.ANY_TOKEN, request -> version()),
        new Route("POST", "/v1/probes", need, this::ask),
        new Route("GET", "/v1/probes/{probe}", need, request -> progress(200, askedAt(request))),
        new Route("GET", "/v1/probes/{probe}/checks", need, this::findings));
  }

  private Response version() {
    return Response.ok(
        Json.object().put("version", Version.current()).put("time", platform.now().toString()));
  }

  private Response ask(Request request) {
    request.fields();
    return progress(202, probes.ask());
  }

  /** On a new control plane, the first runs of the scheduled functions are awaited too. */
  private Response progress(int status, Instant askedAt) {
    List<String> pending =
        Stream.concat(
                probes.queues().stream().filter(queue -> probes.answer(queue, askedAt).isEmpty()),
                Stream.of(Scheduled.values())
                    .filter(it -> it.latest(platform).isEmpty())
                    .map(Scheduled::function))
            .toList();
    return new Response(
        status, Map.of(), new Progress(Long.toString(askedAt.toEpochMilli()), pending));
  }

  private Response findings(Request request) {
    Instant askedAt = askedAt(request);
    List<Check> checks = new ArrayList<>();
    Map<String, String> versions = new TreeMap<>();
    for (String queue : probes.queues()) {
      Optional<Probes.Answer> answer = probes.answer(queue, askedAt);
      checks.addAll(queues.answered(queue, askedAt, answer));
      answer.map(Probes.Answer::version).ifPresent(version -> versions.put(queue, version));
    }
    probes.queues().forEach(queue -> checks.add(queues.deadLetters(queue)));
    checks.addAll(plane.all(versions));
    checks.addAll(new AdminChecks(platform, request.principal()).all());
    checks.sort(Comparator.comparing(Check::name));
    return Response.ok(new Findings(Version.current(), checks));
  }

  private static Instant askedAt(Request request) {
    String probe = request.path("probe");
    if (!probe.matches("\\d{1,15}")) {
      throw Refusal.invalid(
          "invalid_name", Names.quote(probe) + " is not what POST /v1/probes gave as probe");
    }
    return Instant.ofEpochMilli(Long.parseLong(probe));
  }
}
