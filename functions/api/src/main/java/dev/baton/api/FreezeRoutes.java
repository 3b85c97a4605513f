package dev.baton.api;

import dev.baton.shared.Moments;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.access.Verb;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Admission;
import dev.baton.shared.table.Row;
import java.time.Instant;
import java.util.List;

/** Freezing one app, or every app. */
final class FreezeRoutes {
  private static final String EVERY = "/v1/apps/*/freeze";
  private static final String ONE = "/v1/apps/{app}/freeze";

  private final Platform platform;
  private final Admissions admissions;
  private final AppSummaries summaries;

  FreezeRoutes(Platform platform) {
    this.platform = platform;
    this.admissions = new Admissions(platform);
    this.summaries = new AppSummaries(platform);
  }

  List<Route> routes() {
    return List.of(
        new Route(
            "GET",
            EVERY,
            Need.everyApp(Verb.READ),
            it -> reply(admissions.read(Admission.EVERY_APP).value())),
        new Route("PUT", EVERY, Need.ADMIN, it -> freeze(it, Admission.EVERY_APP)),
        new Route("DELETE", EVERY, Need.ADMIN, it -> unfreeze(it, Admission.EVERY_APP)),
        new Route("GET", ONE, Need.pathApp(Verb.READ), it -> reply(known(it))),
        new Route(
            "PUT", ONE, Need.pathApp(Verb.ADMIN), it -> freeze(it, Names.app(it.path("app")))),
        new Route("DELETE", ONE, Need.pathApp(Verb.ADMIN), it -> unfreeze(it, known(it).name())));
  }

  /** An app may be frozen before its first operation. */
  private Response freeze(Request request, String name) {
    Fields fields = request.fields("reason", "until");
    Instant now = platform.now();
    String reason = fields.reason();
    Instant until =
        fields
            .text("until")
            .map(
                it ->
                    Moments.future(it, now)
                        .orElseThrow(() -> Fields.mustBe("until", Moments.FUTURE)))
            .orElse(null);
    var freeze = new Admission.Freeze(reason, request.caller(), now, until);
    return reply(admissions.freeze(name, freeze, it -> request.requireMatch(it.epoch())));
  }

  private Response unfreeze(Request request, String name) {
    request.fields();
    return reply(admissions.unfreeze(name, it -> request.requireMatch(it.epoch())));
  }

  /** The freeze of every app also holds one that does not exist yet. */
  private Admission known(Request request) {
    String app = Names.app(request.path("app"));
    Row<Admission> row = admissions.read(app);
    if (row.version() == 0 && summaries.freezeOfEveryApp().isEmpty()) {
      throw AppSummaries.unknown(app);
    }
    return row.value();
  }

  private Response reply(Admission admission) {
    return Response.versioned(
        summaries.of(admission, summaries.freezeOfEveryApp()), admission.epoch());
  }
}
