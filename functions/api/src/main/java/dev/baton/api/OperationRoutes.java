package dev.baton.api;

import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.engine.Interventions;
import dev.baton.shared.engine.Observations;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.http.Consequences;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Paging;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Event;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Reading operations of any kind, and signalling them. */
final class OperationRoutes {
  private static final int EVENTS_A_PAGE = 500;

  private final Operations operations;
  private final OperationAccess access;
  private final Interventions interventions;
  private final Observations observations;
  private final List<Contract> kinds;
  private final Map<OperationKind, Consequences> consequences = new HashMap<>();

  OperationRoutes(Platform platform, List<Contract> kinds) {
    this.kinds = kinds;
    this.operations = new Operations(platform);
    this.access = new OperationAccess(platform, kinds);
    this.interventions = new Interventions(platform);
    this.observations = new Observations(platform);
    kinds.forEach(kind -> consequences.putAll(kind.consequences()));
  }

  /** Who may abort or retry depends on the operation's kind, so their handlers ask again. */
  List<Route> routes() {
    Need read = access.need(Verb.READ);
    return List.of(
        new Route("GET", "/v1/operations", Need.ANY_TOKEN, this::list),
        new Route("GET", "/v1/operations/{id}", read, request -> Response.ok(view(request))),
        new Route("GET", "/v1/operations/{id}/events", read, this::events),
        new Route(
            "GET",
            "/v1/operations/{id}/steps",
            read,
            it -> Response.ok(operations.steps(it.path("id")))),
        new Route("GET", "/v1/operations/{id}/explanation", read, it -> Response.ok(explain(it))),
        new Route("POST", "/v1/operations/{id}/explanation", read, this::look),
        new Route("POST", "/v1/operations/{id}/abort", read, this::abort),
        new Route("POST", "/v1/operations/{id}/retry", read, this::retry),
        new Route("POST", "/v1/operations/{id}/approve", access.need(Verb.APPROVE), this::approve),
        new Route("POST", "/v1/operations/{id}/resolve", access.need(Verb.ADMIN), this::resolve));
  }

  private Response list(Request request) {
    Paging paging = Paging.of(request);
    Principal caller = request.principal();
    String app = request.query("app").map(Names::app).orElse(null);
    if (app != null) {
      caller.require(Verb.READ, app);
    }
    Page<OperationView> page =
        app != null || caller.mayOnEveryApp(Verb.READ)
            ? operations.list(app, paging.cursor(), paging.limit())
            : operations.listOf(caller.apps(), paging.cursor(), paging.limit());
    return Paging.reply(
        "operations",
        Lists.without(page.items(), it -> !OperationAccess.maySee(caller, it)),
        page.next());
  }

  private Response events(Request request) {
    long after = request.number("after", 0, 0, Integer.MAX_VALUE);
    List<Event> events = operations.events(request.path("id"), after, EVENTS_A_PAGE);
    return Response.ok(Map.of("events", events, "more", events.size() == EVENTS_A_PAGE));
  }

  /** Answers with the explanation as it was before the look that it asks for. */
  private Response look(Request request) {
    request.fields();
    Explanation before = explain(request);
    Operation operation = operations.get(request.path("id")).operation();
    observations.ask(operation.order().kind().queue(), operation.id());
    return new Response(202, Map.of(), before);
  }

  private Explanation explain(Request request) {
    String id = request.path("id");
    Operations.Snapshot snapshot = operations.get(id);
    List<Action> open = snapshot.run().map(this::actionsOpenTo).orElse(List.of());
    return Explanation.of(
        snapshot, observations.latest(id), Lists.without(open, it -> !access.allows(request, it)));
  }

  private List<Action> actionsOpenTo(Run run) {
    return Action.openTo(run, consequences.getOrDefault(run.kind(), Consequences.USUAL));
  }

  private Response signal(Request request, BiConsumer<String, String> signal) {
    request.fields();
    signal.accept(request.path("id"), request.caller());
    return Response.accepted(view(request));
  }

  private Response retry(Request request) {
    access.requireStarter(request);
    return signal(request, interventions::retry);
  }

  private Response approve(Request request) {
    access.requireSecondPerson(request);
    return signal(request, interventions::approve);
  }

  private Response abort(Request request) {
    access.requireStarterOrJudge(request);
    return signal(request, this::abort);
  }

  private void abort(String id, String by) {
    interventions.abort(id, by);
    OperationView operation = operations.get(id).view();
    kinds.forEach(kind -> kind.aborted(operation, by));
  }

  private Response resolve(Request request) {
    Fields fields = request.fields("effect", "as", "reason");
    String as =
        fields
            .text("as")
            .filter(Set.of("applied", "not-applied")::contains)
            .orElseThrow(() -> Fields.mustBe("as", "applied or not-applied"));
    interventions.resolve(
        request.path("id"),
        fields.line("effect", 200),
        as.equals("applied"),
        fields.reason(),
        request.caller());
    return Response.accepted(view(request));
  }

  private OperationView view(Request request) {
    return operations.get(request.path("id")).view();
  }
}
