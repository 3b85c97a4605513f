package dev.baton.api;

import dev.baton.shared.http.Need;
import dev.baton.shared.http.Route;
import org.jspecify.annotations.Nullable;

/**
 * A line of the route table.
 *
 * @param need what an operator's token must have; null for any other audience
 */
public record Endpoint(
    Audience audience, String method, String path, @Nullable Need need, int maxBodyBytes) {

  /** The one sort of token that reaches a route. */
  public enum Audience {
    OPERATOR,
    JOINER,
    BOX,
    RUNNER
  }

  static Endpoint of(Audience audience, Route route) {
    return new Endpoint(
        audience,
        route.method(),
        route.path(),
        audience == Audience.OPERATOR ? route.need() : null,
        route.maxBodyBytes());
  }

  @Override
  public String toString() {
    return method + " " + path;
  }
}
