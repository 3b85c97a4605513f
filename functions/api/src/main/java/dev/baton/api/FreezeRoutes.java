package dev.baton.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Moments;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Admission;
import dev.baton.shared.table.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Freezing one app, or every app. */
final class FreezeRoutes {
  private static final int MAX_OPERATIONS = 200;
  private static final String EVERY = "/v1/apps/*/freeze";
  private static final String ONE = "/v1/apps/{app}/freeze";

  private final Platform platform;
  private final Admissions admissions;
  private final Operations operations;

  FreezeRoutes(Platform platform) {
    this.platform = platform;
    this.admissions = new Admissions(platform);
    this.operations = new Operations(platform);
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

  static Refusal unknown(String app) {
    return Refusal.unknown("unknown_app", "Baton knows no app " + app + ": see `baton status`");
  }

  /** The freeze of every app, if one is in force. */
  Optional<Admission.Freeze> ofEveryApp() {
    return admissions.read(Admission.EVERY_APP).value().freezeAt(platform.now());
  }

  /** Its {@code freeze} is the app's own if it has one, and otherwise that of every app. */
  ObjectNode summary(Admission admission, Optional<Admission.Freeze> ofEveryApp) {
    Optional<Admission.Freeze> freeze = admission.freezeAt(platform.now()).or(() -> ofEveryApp);
    ObjectNode summary =
        Json.object()
            .put("app", admission.name())
            .put("state", freeze.isEmpty() ? "open" : "frozen");
    freeze.ifPresent(it -> summary.set("freeze", Json.tree(it)));
    ofEveryApp.ifPresent(it -> summary.set("globalFreeze", Json.tree(it)));
    List<OperationView> running = new ArrayList<>();
    for (Admission each : admissions.under(admission)) {
      if (running.size() < MAX_OPERATIONS) {
        running.addAll(operations.inProgress(each));
      }
    }
    return summary.set("operations", Json.tree(running));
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
    if (row.version() == 0 && ofEveryApp().isEmpty()) {
      throw unknown(app);
    }
    return row.value();
  }

  private Response reply(Admission admission) {
    return Response.versioned(summary(admission, ofEveryApp()), admission.epoch());
  }
}
