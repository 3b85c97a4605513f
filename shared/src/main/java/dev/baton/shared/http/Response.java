package dev.baton.shared.http;

import dev.baton.shared.Platform;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.state.Cause;
import java.util.Map;

/** A reply, whose body is written as JSON. */
public record Response(int status, Map<String, String> headers, Object body) {

  /** A body that is JSON already, and goes out exactly as it is. */
  public record Verbatim(String text) {
    @Override
    public String toString() {
      return "Verbatim[" + text.length() + "]";
    }
  }

  public static Response ok(Object body) {
    return new Response(200, Map.of(), body);
  }

  public static Response versioned(Object body, long version) {
    return new Response(200, Map.of("etag", etag(version)), body);
  }

  public static Response accepted(OperationView operation) {
    return new Response(202, Map.of("location", "/v1/operations/" + operation.id()), operation);
  }

  /** The reply to a request that started this operation, or found it started. */
  public static Response accepted(Platform platform, String operation) {
    return accepted(new Operations(platform).get(operation).view());
  }

  public static Response error(int status, String code, String message) {
    boolean again = status == 429 || status == 503;
    return new Response(
        status,
        again ? Map.of("retry-after", "1") : Map.of(),
        Map.of("error", new Cause(code, message)));
  }

  static String etag(long version) {
    return "\"" + version + "\"";
  }
}
