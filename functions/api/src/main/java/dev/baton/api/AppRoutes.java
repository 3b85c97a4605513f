package dev.baton.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Names;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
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
  private final FreezeRoutes freezes;
  private final List<Contract> kinds;

  AppRoutes(Platform platform, List<Contract> kinds) {
    this.admissions = new Admissions(platform);
    this.freezes = new FreezeRoutes(platform);
    this.kinds = kinds;
  }

  List<Route> routes() {
    return List.of(
        new Route("GET", "/v1/apps", Need.someApp(Verb.READ), this::list),
        new Route("GET", "/v1/apps/{app}", Need.pathApp(Verb.READ), this::show));
  }

  private Response list(Request request) {
    Paging paging = Paging.of(request);
    Page<Row<Admission>> page =
        Page.sift(
            after -> admissions.list(after, paging.limit()),
            paging.cursor(),
            paging.limit(),
            row -> request.principal().mayRead(row.value().name()),
            row -> row.key().sort());
    List<ObjectNode> apps = statuses(page.items().stream().map(Row::value).toList());
    return Paging.reply("apps", apps, page.next());
  }

  private Response show(Request request) {
    String app = Names.app(request.path("app"));
    Row<Admission> row = admissions.read(app);
    if (row.version() == 0) {
      throw FreezeRoutes.unknown(app);
    }
    return Response.ok(statuses(List.of(row.value())).get(0));
  }

  private List<ObjectNode> statuses(List<Admission> admitted) {
    Optional<Admission.Freeze> ofEveryApp = freezes.ofEveryApp();
    Map<String, ObjectNode> apps = new LinkedHashMap<>();
    admitted.forEach(it -> apps.put(it.name(), freezes.summary(it, ofEveryApp)));
    kinds.forEach(kind -> kind.describe(apps));
    return List.copyOf(apps.values());
  }
}
