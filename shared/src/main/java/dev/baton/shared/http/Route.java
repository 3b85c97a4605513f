package dev.baton.shared.http;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One method on one path.
 *
 * @param path with a segment such as {@code {id}} for each parameter
 * @param need checked if the caller is an operator; {@link Need#ADMIN} unless it is given
 */
public record Route(
    String method, String path, Need need, Function<Request, Response> handler, int maxBodyBytes) {
  public static final int USUAL_BODY_BYTES = 2 << 20;

  /** With the escapes of its event, this stays within the 6 MB that Lambda takes. */
  public static final int LARGEST_BODY_BYTES = 4 << 20;

  public Route(String method, String path, Function<Request, Response> handler) {
    this(method, path, handler, USUAL_BODY_BYTES);
  }

  public Route(String method, String path, Function<Request, Response> handler, int maxBodyBytes) {
    this(method, path, Need.ADMIN, handler, maxBodyBytes);
  }

  public Route(String method, String path, Need need, Function<Request, Response> handler) {
    this(method, path, need, handler, USUAL_BODY_BYTES);
  }

  /** The path's parameters, if it is this route's path. */
  public Optional<Map<String, String>> match(String requested) {
    String[] wanted = path.split("/", -1);
    String[] given = requested.split("/", -1);
    if (wanted.length != given.length) {
      return Optional.empty();
    }
    Map<String, String> parameters = new HashMap<>();
    for (int i = 0; i < wanted.length; i++) {
      if (wanted[i].startsWith("{") && !given[i].isEmpty()) {
        parameters.put(wanted[i].substring(1, wanted[i].length() - 1), given[i]);
      } else if (!wanted[i].equals(given[i])) {
        return Optional.empty();
      }
    }
    return Optional.of(parameters);
  }
}
