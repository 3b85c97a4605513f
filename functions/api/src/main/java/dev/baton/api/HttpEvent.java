package dev.baton.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a payload 2.0 event, in which any empty part is absent. */
final class HttpEvent {
  /**
   * The places in a path where a secret lands by mistake: as NAME=VALUE, or in place of the name of
   * its provider, its token or its webhook.
   */
  private static final Pattern SECRET_PLACE =
      Pattern.compile(
          "(?s)^(.{9,}?/secrets/"
              + "|/v1/credentials/(?!(fly|google)$)"
              + "|/v1/tokens/(?![a-z0-9-]+$)"
              + "|/v1/webhooks/(?!hook-[0-9a-f]{12}(/tests)?$)).*");

  private final APIGatewayV2HTTPEvent event;

  HttpEvent(APIGatewayV2HTTPEvent event) {
    this.event = event;
  }

  String method() {
    return Optional.ofNullable(event.getRequestContext())
        .map(APIGatewayV2HTTPEvent.RequestContext::getHttp)
        .map(APIGatewayV2HTTPEvent.RequestContext.Http::getMethod)
        .orElse("");
  }

  /** API Gateway has decoded it already. */
  String path() {
    return requireNonNullElse(event.getRawPath(), "");
  }

  /** The path for a message or a log, without what may be a secret. */
  String shownPath() {
    return SECRET_PLACE.matcher(path()).replaceFirst("$1NAME");
  }

  Map<String, String> headers() {
    Map<String, String> headers = new HashMap<>();
    requireNonNullElse(event.getHeaders(), Map.<String, String>of())
        .forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
    return headers;
  }

  /** From the raw query, since the parsed one joins repeated keys with commas. */
  Map<String, String> query() {
    Map<String, String> query = new HashMap<>();
    for (String pair : requireNonNullElse(event.getRawQueryString(), "").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      String name = decode(parts[0]);
      if (!pair.isEmpty() && query.put(name, parts.length == 1 ? "" : decode(parts[1])) != null) {
        throw Refusal.invalid("invalid_query", "the query repeats " + Names.quote(name));
      }
    }
    return query;
  }

  String body(int maxBytes) {
    String body = requireNonNullElse(event.getBody(), "");
    try {
      byte[] bytes =
          event.getIsBase64Encoded() ? Base64.getDecoder().decode(body) : body.getBytes(UTF_8);
      if (bytes.length > maxBytes) {
        throw Refusal.tooLarge("the body is over the limit of " + maxBytes + " bytes");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IllegalArgumentException e) {
      throw Refusal.invalid("invalid_body", "the body is marked as base64 and is not");
    } catch (CharacterCodingException e) {
      throw Refusal.invalid("invalid_body", "the body is not UTF-8 text");
    }
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw Refusal.invalid("invalid_query", "the query has a bad % escape: " + Names.quote(text));
    }
  }
}
