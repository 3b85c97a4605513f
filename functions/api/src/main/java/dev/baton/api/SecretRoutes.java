package dev.baton.api;

import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.secrets.AppSecrets;
import java.util.List;

/** Storing secrets. Only an export reads one back. */
record SecretRoutes(AppSecrets secrets) {
  List<Route> routes() {
    return List.of(
        new Route("PUT", "/v1/apps/{app}/secrets/{name}", Need.pathApp(Verb.ADMIN), this::set));
  }

  private Response set(Request request) {
    String app = Names.app(request.path("app"));
    Fields fields = request.anyFields();
    String value = fields.requiredText("value");
    if (fields.json().size() > 1) {
      // Not quoted: it may be a secret.
      throw Refusal.invalid("unknown_field", "this route takes only the field value");
    }
    secrets.set(app, request.path("name"), value);
    return Response.ok(Json.object().put("app", app).put("name", request.path("name")));
  }
}
