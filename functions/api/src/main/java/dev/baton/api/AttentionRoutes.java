package dev.baton.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Unreadable;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.attention.Attention;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What needs a person, and what is running. */
record AttentionRoutes(Platform platform, Attention attention) {
  private static final int MAX_SHOWN = 500;

  List<Route> routes() {
    return List.of(new Route("GET", "/v1/attention", Need.ANY_TOKEN, this::answer));
  }

  private Response answer(Request request) {
    Principal caller = request.principal();
    Optional<String> only = request.query("app").map(Names::app);
    only.ifPresent(app -> caller.require(Verb.READ, app));
    Predicate<@Nullable String> isAsked = app -> app == null || only.stream().allMatch(app::equals);
    Attention.Report report = attention.look();
    List<Concern> concerns =
        report.concerns().stream()
            .filter(it -> OperationAccess.maySee(caller, it) && isAsked.test(it.app()))
            .toList();
    List<Run> running =
        report.running().stream()
            .filter(it -> OperationAccess.maySee(caller, it) && isAsked.test(it.pin().app()))
            .toList();
    ObjectNode reply = Json.object();
    reply.set("attention", Json.tree(concerns.stream().limit(MAX_SHOWN).toList()));
    reply.set("operations", Json.tree(views(running)));
    if (concerns.size() > MAX_SHOWN) {
      reply.put("moreAttention", concerns.size() - MAX_SHOWN);
    }
    if (running.size() > MAX_SHOWN) {
      reply.put("moreOperations", running.size() - MAX_SHOWN);
    }
    return Response.ok(reply);
  }

  /** The oldest first. */
  private List<OperationView> views(List<Run> running) {
    return running.stream()
        .limit(MAX_SHOWN)
        .flatMap(run -> view(run).stream())
        .sorted(Comparator.comparing(OperationView::requestedAt).thenComparing(OperationView::id))
        .toList();
  }

  /** One whose item cannot be read is among the concerns as soon as a worker meets it. */
  private Optional<OperationView> view(Run run) {
    try {
      return Operation.find(new Table(platform), run.id())
          .map(row -> new Operations.Snapshot(row.value(), Optional.of(run)).view())
          .filter(view -> view.endedAt() == null);
    } catch (Unreadable e) {
      return Optional.empty();
    }
  }
}
