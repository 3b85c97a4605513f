package dev.baton.api;

import dev.baton.shared.Log;
import dev.baton.shared.Names;
import dev.baton.shared.http.Response;
import dev.baton.shared.state.Cause;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Leaves one line for each request that may have changed something: no header, query or body. */
record RequestLog(Log log) {
  private static final int MAX_PATH = 200;
  private static final Pattern OPERATION = Pattern.compile("/v1/operations/(op-[0-9a-f]{20})\\b");

  /** These only ask or report progress, up to many times a second. */
  private static final Pattern CHATTER =
      Pattern.compile(
          "/v1/(agent/poll|agent/tasks/[^/]+/urls|runner/(progress|uploads)"
              + "|apps/[^/]+/machines)");

  /**
   * Whatever the answering logs carries the request's id, and the operation that its path names.
   */
  Response around(HttpEvent event, String requestId, Supplier<Response> answer) {
    Map<String, Object> request = operationIn(event.path());
    request.put("requestId", requestId);
    return log.within(
        request,
        () -> {
          Response response = answer.get();
          if (isWorthALine(event, response)) {
            log.event("request", () -> summary(event, response));
          }
          return response;
        });
  }

  /** A stranger's requests are left to the access log. */
  private static boolean isWorthALine(HttpEvent event, Response response) {
    return !event.method().equals("GET")
        && response.status() != 401
        && !CHATTER.matcher(event.path()).matches();
  }

  private static Map<String, ?> summary(HttpEvent event, Response response) {
    Map<String, Object> fields = operationIn(response.headers().getOrDefault("location", ""));
    fields.put("method", Names.oneLine(event.method(), MAX_PATH));
    fields.put("path", Names.oneLine(event.shownPath(), MAX_PATH));
    fields.put("httpStatus", response.status());
    if (response.body() instanceof Map<?, ?> body && body.get("error") instanceof Cause cause) {
      fields.put("code", cause.code());
    }
    return fields;
  }

  private static Map<String, Object> operationIn(String path) {
    Map<String, Object> fields = new HashMap<>();
    Matcher operation = OPERATION.matcher(path);
    if (operation.lookingAt()) {
      fields.put("operation", operation.group(1));
    }
    return fields;
  }
}
