package dev.baton.api.audit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Moments;
import dev.baton.shared.Names;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.engine.AuditReader;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Paging;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.AuditEntry;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reading the audit. */
public record AuditRoutes(Platform platform) {
  public List<Route> routes() {
    return List.of(new Route("GET", "/v1/audit", Need.someApp(Verb.READ), this::list));
  }

  private Response list(Request request) {
    Paging paging = Paging.of(request);
    Page<AuditReader.Line> page =
        new AuditReader(platform).page(query(request), paging.cursor(), paging.limit());
    return Paging.reply(
        "entries", page.items().stream().map(AuditRoutes::view).toList(), page.next());
  }

  private AuditReader.Query query(Request request) {
    Optional<String> app = request.query("app").map(Names::app);
    app.ifPresent(it -> request.principal().require(Verb.READ, it));
    Optional<String> actor = request.query("actor", "[^\\s\\p{C}]{1,100}", "the name of a token");
    Optional<String> action =
        request.query("action", "[a-z][a-z-]{0,62}", "a word such as deploy or freeze");
    Optional<String> operation =
        request.query("operation", "op-[0-9a-f]{20}", "the id of an operation");
    Instant since = moment(request, "since");
    Instant until = moment(request, "until");
    if (since != null && until != null && since.isAfter(until)) {
      throw Refusal.invalid(
          "invalid_query", "since is %s, which is after until, %s".formatted(since, until));
    }
    Predicate<Act> wanted =
        act ->
            mayRead(request.principal(), act)
                && app.stream().allMatch(it -> it.equals(act.app()) || bindsEveryApp(act))
                && actor.stream()
                    .allMatch(
                        it -> it.equals(act.actor()) || it.equals(Principal.nameOf(act.actor())))
                && action.stream().allMatch(act.action()::equals)
                && operation.stream().allMatch(it -> it.equals(act.operation()));
    return new AuditReader.Query(since, until, app.orElse(null), operation.orElse(null), wanted);
  }

  /** What belongs to no app is for those who may read them all. */
  private static boolean mayRead(Principal caller, Act act) {
    return bindsEveryApp(act)
        || caller.may(Verb.READ, act.app() == null ? Admission.EVERY_APP : act.app());
  }

  private static boolean bindsEveryApp(Act act) {
    return Admission.EVERY_APP.equals(act.app());
  }

  private @Nullable Instant moment(Request request, String name) {
    return request
        .query(name)
        .map(
            it ->
                Moments.past(it, platform.now())
                    .orElseThrow(() -> Request.mustBe(name, it, Moments.PAST)))
        .orElse(null);
  }

  private static ObjectNode view(AuditReader.Line line) {
    AuditEntry entry = line.entry();
    ObjectNode view = Json.object().put("id", line.id()).put("at", entry.at().toString());
    view.setAll((ObjectNode) Json.tree(entry.act()));
    view.setAll(((ObjectNode) Json.tree(entry)).retain("outcome", "state", "repeats"));
    return view;
  }
}
