package dev.baton.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Durations;
import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.box.BlobUrls;
import dev.baton.shared.box.Box;
import dev.baton.shared.box.Mailbox;
import dev.baton.shared.box.Registrar;
import dev.baton.shared.box.Routers;
import dev.baton.shared.box.wire.BoxToken;
import dev.baton.shared.box.wire.Join;
import dev.baton.shared.box.wire.Poll;
import dev.baton.shared.box.wire.Report;
import dev.baton.shared.box.wire.Urls;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Task;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** All that a box's credential or join token reaches. No route takes the name of a box. */
final class AgentRoutes {
  private static final int MAX_LINE = 300;
  private static final String POLL = "/v1/agent/poll";
  private static final int MAX_RESULT_DEPTH = 16;

  private final Registrar registrar;
  private final Mailbox mailbox;
  private final Routers routers;
  private final BlobUrls urls;
  private final List<Contract> kinds;

  AgentRoutes(
      Registrar registrar, Mailbox mailbox, Routers routers, BlobUrls urls, List<Contract> kinds) {
    this.registrar = registrar;
    this.mailbox = mailbox;
    this.routers = routers;
    this.urls = urls;
    this.kinds = kinds;
  }

  /** A {@link Caller.Fenced} agent can only poll, and is told that it is fenced. */
  List<Route> routes(Caller caller) {
    if (caller instanceof Caller.Agent agent) {
      return Lists.concat(
          routes(agent.box()),
          kinds.stream().flatMap(kind -> kind.agentRoutes(agent.box()).stream()).toList());
    }
    return caller instanceof Caller.Joiner joiner
        ? routes(joiner.token())
        : List.of(
            new Route("POST", POLL, unused -> Response.ok(new Poll.Reply(false, true, List.of()))));
  }

  /** The routes are the same for every box, so those of one that has no name stand for all. */
  List<Endpoint> endpoints() {
    Box box = new Box("", "", Box.State.UNTRUSTED, null, null, null, List.of(), false);
    return Stream.concat(
            routes(new BoxToken(BoxToken.Purpose.JOIN, "", "")).stream()
                .map(route -> Endpoint.of(Endpoint.Audience.JOINER, route)),
            routes(new Caller.Agent(box)).stream()
                .map(route -> Endpoint.of(Endpoint.Audience.BOX, route)))
        .toList();
  }

  private List<Route> routes(BoxToken token) {
    return List.of(new Route("POST", "/v1/agent/join", request -> join(token, request)));
  }

  private List<Route> routes(Box box) {
    return List.of(
        new Route("POST", POLL, request -> poll(box, said(request))),
        new Route("POST", "/v1/agent/tasks/{id}/urls", request -> urls(box, request)),
        new Route("GET", "/v1/agent/tasks/{id}", request -> fetch(box, request)),
        new Route("PUT", "/v1/agent/tasks/{id}/report", request -> report(box, request)));
  }

  private Response join(BoxToken token, Request request) {
    String secret = request.anyFields().sha256("secretSha256");
    Box box = registrar.join(token, secret, this::replaceEnrollment);
    mailbox.nudge(box.name(), "The box " + box.name() + " has enrolled");
    return Response.ok(new Join.Joined(box.name(), requireNonNull(box.enrollment()).id()));
  }

  private void replaceEnrollment(Box box) {
    if (box.state() == Box.State.ACTIVE) {
      // An instance may have come since the token was made. An agent takes a 403 as final.
      BoxRoutes.requireNothingBound(kinds, box, Refusal.Reason.FORBIDDEN);
    }
    kinds.forEach(kind -> kind.enrolling(box.name()));
  }

  private Response poll(Box box, Poll poll) {
    if (box.state() == Box.State.ACTIVE) {
      routers.note(box.member(), poll.router(), () -> kinds.forEach(Contract::routerArrived));
    }
    return Response.ok(mailbox.poll(box, poll));
  }

  private Response fetch(Box box, Request request) {
    return Response.ok(
        mailbox.fetch(box, request.path("id")).orElseThrow(AgentRoutes::unknownTask));
  }

  private Response urls(Box box, Request request) {
    Fields fields = request.anyFields();
    Task task = mailbox.task(box, request.path("id")).orElseThrow(AgentRoutes::unknownTask);
    return Response.ok(
        urls.sign(task, new Urls(fields.texts("names"), fields.flag("upload").orElse(false))));
  }

  private static Refusal unknownTask() {
    return Refusal.unknown("unknown_task", "this box has no such task waiting");
  }

  private Response report(Box box, Request request) {
    Fields fields = request.anyFields();
    JsonNode result = fields.get("result").orElse(null);
    String refusal = fields.text("refusal").map(AgentRoutes::line).orElse(null);
    if ((result == null) == (refusal == null)) {
      throw Refusal.invalid("invalid_field", "a report has either a result or a refusal");
    }
    if (result != null && depth(result) > MAX_RESULT_DEPTH) {
      throw Fields.mustBe("result", "nested at most " + MAX_RESULT_DEPTH + " levels deep");
    }
    mailbox.report(box, request.path("id"), new Report(result, refusal));
    return Response.ok(Map.of());
  }

  private static int depth(JsonNode value) {
    return 1 + value.valueStream().mapToInt(AgentRoutes::depth).max().orElse(0);
  }

  /** What an agent says ends up in items and on terminals, so it is cut down to size. */
  private static Poll said(Request request) {
    Fields fields = request.anyFields();
    Map<String, String> doing = new TreeMap<>();
    fields.textsByName("doing").entrySet().stream()
        .limit(Poll.MAX_LINES)
        .forEach(each -> doing.put(line(each.getKey()), line(each.getValue())));
    return new Poll(
        line(fields.text("version").orElse("unknown")),
        Durations.clamp(interval(fields), Duration.ZERO, Poll.LONGEST_INTERVAL),
        fields.text("advertise").map(AgentRoutes::line).orElse(null),
        doing,
        fields.texts("troubles").stream().limit(Poll.MAX_LINES).map(AgentRoutes::line).toList(),
        fields.flag("router").orElse(false));
  }

  private static Duration interval(Fields fields) {
    try {
      return Duration.parse(fields.text("interval").orElse(""));
    } catch (DateTimeParseException e) {
      throw Fields.mustBe("interval", "an ISO 8601 duration such as PT15S");
    }
  }

  private static String line(String text) {
    return Names.oneLine(text, MAX_LINE);
  }
}
