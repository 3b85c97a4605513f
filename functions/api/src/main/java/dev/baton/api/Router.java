package dev.baton.api;

import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Principal;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Finds a request's route. */
final class Router {
  private final List<Route> routes;

  Router(List<Route> routes) {
    this.routes = List.copyOf(routes);
  }

  boolean has(String path) {
    return routes.stream().anyMatch(route -> route.match(path).isPresent());
  }

  /** Answers an operator, if their token has what the route needs. */
  Response route(HttpEvent event, Principal caller) {
    return route(event, caller, Guard::pass);
  }

  /** Answers a box or a runner, for whose token these routes were made. */
  Response routeOwn(HttpEvent event, String caller) {
    return route(
        event, Principal.unscoped(caller), (route, request) -> route.handler().apply(request));
  }

  private Response route(
      HttpEvent event, Principal caller, BiFunction<Route, Request, Response> answer) {
    Set<String> allowed = new LinkedHashSet<>();
    for (Route route : routes) {
      Optional<Map<String, String>> parameters = route.match(event.path());
      if (parameters.isPresent() && route.method().equals(event.method())) {
        Request request =
            new Request(
                caller,
                parameters.get(),
                event.query(),
                event.headers(),
                event.body(route.maxBodyBytes()));
        return answer.apply(route, request);
      }
      parameters.ifPresent(unused -> allowed.add(route.method()));
    }
    String path = Names.quote(event.shownPath());
    if (allowed.isEmpty()) {
      throw Refusal.unknown("unknown_route", "there is no route " + path);
    }
    throw new Refusal(
        Refusal.Reason.WRONG_METHOD,
        "wrong_method",
        path + " takes " + String.join(" or ", allowed));
  }
}
