package dev.baton.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Names;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Paging;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Admission;
import dev.baton.shared.table.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The status of apps. */
final class AppRoutes {
  private final Admissions admissions;
  private final AppSummaries summaries;
  private final List<Contract> kinds;

  AppRoutes(Platform platform, List<Contract> kinds) {
    this.admissions = new Admissions(platform);
    this.summaries = new AppSummaries(platform);
    this.kinds = kinds;
  }

  List<Route> routes() {
    return List.of(
        new Route("GET", "/v1/apps", Need.someApp(Verb.READ), this::list),
        new Route("GET", "/v1/apps/{app}", Need.pathApp(Verb.READ), this::show));
  }

  private Response list(Request request) {
    Paging paging = Paging.of(request);
    Principal caller = request.principal();
    Page<Row<Admission>> page =
        caller.mayOnEveryApp(Verb.READ)
            ? admissions.list(paging.cursor(), paging.limit())
            : named(caller.apps(), paging);
    List<Admission> admitted = page.items().stream().map(Row::value).toList();
    return Paging.reply("apps", statuses(admitted, isBrief(request)), page.next());
  }

  private static boolean isBrief(Request request) {
    return request.query("brief", "true|false", "true or false").equals(Optional.of("true"));
  }

  /** A scoped token names its apps, so no other is read. */
  private Page<Row<Admission>> named(List<String> apps, Paging paging) {
    String after = requireNonNullElse(paging.cursor(), "");
    List<Row<Admission>> found =
        apps.stream()
            .filter(app -> app.compareTo(after) > 0)
            .map(admissions::read)
            .filter(row -> row.version() > 0)
            .limit(paging.limit() + 1L)
            .toList();
    return found.size() > paging.limit()
        ? new Page<>(found.subList(0, paging.limit()), found.get(paging.limit() - 1).value().name())
        : new Page<>(found, null);
  }

  private Response show(Request request) {
    String app = Names.app(request.path("app"));
    Row<Admission> row = admissions.read(app);
    if (row.version() == 0) {
      throw AppSummaries.unknown(app);
    }
    return Response.ok(statuses(List.of(row.value()), false).get(0));
  }

  private List<ObjectNode> statuses(List<Admission> admitted, boolean brief) {
    Optional<Admission.Freeze> ofEveryApp = summaries.freezeOfEveryApp();
    Map<String, ObjectNode> apps = new LinkedHashMap<>();
    admitted.forEach(it -> apps.put(it.name(), summaries.of(it, ofEveryApp)));
    for (Contract kind : kinds) {
      if (brief) {
        apps.forEach(kind::describeBriefly);
      } else {
        kind.describe(apps);
      }
    }
    return List.copyOf(apps.values());
  }
}
