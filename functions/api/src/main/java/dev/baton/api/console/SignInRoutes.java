package dev.baton.api.console;

import dev.baton.api.audit.Rule;
import dev.baton.api.audit.Rules;
import dev.baton.shared.Hashes;
import dev.baton.shared.Refusal;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Signing in and out, and how far a browser's tickets reach.
 *
 * @param bearer reads the token that a request came with
 */
public record SignInRoutes(SignIns signIns, Function<Request, String> bearer) {
  private static final int MAX_BODY_BYTES = 1024;
  private static final String SESSION = "/v1/console/session";

  /** All that the console changes. A route that is added later is closed to it. */
  private static final Set<String> ACTS =
      Set.of(
          "DELETE " + SESSION,
          "POST /v1/operations/{id}/explanation",
          "POST /v1/operations/{id}/approve",
          "POST /v1/operations/{id}/retry",
          "POST /v1/operations/{id}/abort",
          "POST /v1/apps/{app}/machines",
          "POST /v1/apps/{app}/rollbacks/plan",
          "POST /v1/apps/{app}/rollbacks",
          "POST /v1/runs/{name}/extensions");

  public List<Route> routes() {
    return List.of(
        new Route("POST", "/v1/console/links", Need.ANY_TOKEN, this::link, MAX_BODY_BYTES),
        new Route("POST", SESSION, Need.ANY_TOKEN, this::signIn, MAX_BODY_BYTES),
        new Route("DELETE", SESSION, Need.ANY_TOKEN, this::signOut, MAX_BODY_BYTES));
  }

  /** The same routes, of which those that are closed to this sort of ticket only refuse. */
  public static List<Route> confine(List<Route> routes, Ticket.Sort sort) {
    String rule =
        sort == Ticket.Sort.LINK
            ? "a link's code only begins a session"
            : "the console may not do this: use the baton command";
    Function<Request, Response> refuse =
        unused -> {
          throw Refusal.forbidden(rule);
        };
    return routes.stream()
        .map(
            it ->
                reaches(sort, it) ? it : new Route(it.method(), it.path(), Need.ANY_TOKEN, refuse))
        .toList();
  }

  private static boolean reaches(Ticket.Sort sort, Route route) {
    String name = route.method() + " " + route.path();
    if (sort == Ticket.Sort.LINK) {
      return name.equals("POST " + SESSION);
    }
    return route.method().equals("GET")
        ? Rules.of("GET", route.path()).way() != Rule.Way.HAND_OUT
            && !route.path().startsWith("/v1/plane/halts/")
        : ACTS.contains(name);
  }

  private Response link(Request request) {
    request.fields();
    SignIns.Issued link =
        signIns.link(
            new SignIns.Maker(request.principal().name(), Hashes.sha256(bearer.apply(request))));
    return created("path", Pages.HOME + "#link=" + link.ticket().text(), link.expiresAt());
  }

  private Response signIn(Request request) {
    request.fields();
    SignIns.Issued session = signIns.trade(ticket(request, "a link's code"));
    return created("token", session.ticket().text(), session.expiresAt());
  }

  private Response signOut(Request request) {
    request.fields();
    signIns.end(ticket(request, "a session's token"));
    return Response.ok(Map.of());
  }

  private Ticket ticket(Request request, String wanted) {
    return Ticket.parse(bearer.apply(request))
        .orElseThrow(() -> Refusal.conflict("wrong_token", "send " + wanted + " as the token"));
  }

  private static Response created(String field, String value, Instant expiresAt) {
    return new Response(201, Map.of(), Map.of(field, value, "expiresAt", expiresAt));
  }
}
