package dev.baton.api.console;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPResponse;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Serves the console's files to anybody. They hold no data. */
public final class Pages {
  static final String HOME = "/console";

  private Pages() {}

  /** Read on first use, so that a start which serves no page does not wait for it. */
  private static final class Loaded {
    static final Assets ASSETS = Assets.read();
  }

  /** Empty if the request is not for the console. */
  public static Optional<APIGatewayV2HTTPResponse> answer(
      String method, String path, Map<String, String> headers) {
    boolean lostBrowser =
        path.equals("/") && headers.getOrDefault("accept", "").contains("text/html");
    boolean ours = lostBrowser || path.equals(HOME) || path.startsWith(HOME + "/");
    return ours && (method.equals("GET") || method.equals("HEAD"))
        ? Optional.of(serve(path, headers.getOrDefault("if-none-match", "")))
        : Optional.empty();
  }

  private static APIGatewayV2HTTPResponse serve(String path, String known) {
    Assets assets = Loaded.ASSETS;
    Map<String, String> headers = new TreeMap<>();
    headers.put("content-security-policy", assets.policy());
    headers.put("x-content-type-options", "nosniff");
    headers.put("referrer-policy", "no-referrer");
    headers.put("cross-origin-opener-policy", "same-origin");
    headers.put("cross-origin-resource-policy", "same-origin");
    headers.put("cache-control", "no-cache");
    headers.put("content-type", "text/plain; charset=utf-8");
    if (path.equals("/") || path.equals(HOME + "/")) {
      headers.put("location", HOME);
      return reply(302, headers, "");
    }
    String text = assets.files().get(path);
    if (text == null) {
      return reply(404, headers, "There is no such file. The console is at " + HOME + "\n");
    }
    if (!path.equals(HOME)) {
      headers.put("cache-control", "public, max-age=31536000, immutable");
    }
    String etag = '"' + assets.version() + '"';
    headers.put("etag", etag);
    headers.put("content-type", typeOf(path) + "; charset=utf-8");
    return known.contains(etag) ? reply(304, headers, "") : reply(200, headers, text);
  }

  private static String typeOf(String path) {
    return switch (path.substring(path.lastIndexOf('.') + 1)) {
      case "js" -> "text/javascript";
      case "css" -> "text/css";
      case "svg" -> "image/svg+xml";
      default -> "text/html";
    };
  }

  private static APIGatewayV2HTTPResponse reply(
      int status, Map<String, String> headers, String body) {
    return APIGatewayV2HTTPResponse.builder()
        .withStatusCode(status)
        .withHeaders(headers)
        .withBody(body)
        .build();
  }
}
