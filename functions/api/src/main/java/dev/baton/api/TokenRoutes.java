package dev.baton.api;

import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Scope;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Operators' tokens. */
final class TokenRoutes {
  private record Self(String name, String actor, List<Scope> scopes, @Nullable Instant expiresAt) {}

  List<Route> routes() {
    return List.of(new Route("GET", "/v1/whoami", Need.ANY_TOKEN, TokenRoutes::whoami));
  }

  private static Response whoami(Request request) {
    Principal caller = request.principal();
    return Response.ok(
        new Self(caller.name(), caller.actor(), caller.scopes(), caller.expiresAt()));
  }
}
