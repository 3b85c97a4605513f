package dev.baton.notify.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.notify.contract.Notice;
import dev.baton.shared.Json;
import dev.baton.shared.attention.Concern;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A notice as it travels, laid out and signed as Standard Webhooks 1.0 says. Pure. */
record Message(Map<String, String> headers, String body) {
  private static final String HMAC = "HmacSHA256";

  /** Each attempt has the same id and body, and a timestamp of its own. */
  static Message of(Notice notice, byte[] key, Instant now) {
    Concern concern = notice.concern();
    String body =
        Json.write(
            Json.object()
                .put("type", concern.type().json())
                .put("timestamp", notice.at().toString())
                .put("text", SlackText.of(concern))
                .put("mrkdwn", false)
                .put("unfurl_links", false)
                .put("unfurl_media", false)
                .set("data", Json.tree(concern)));
    Map<String, String> headers = new TreeMap<>();
    headers.put("content-type", "application/json");
    headers.put("user-agent", "baton");
    headers.put("webhook-id", notice.id());
    headers.put("webhook-timestamp", Long.toString(now.getEpochSecond()));
    headers.put("webhook-signature", signature(key, notice.id(), now.getEpochSecond(), body));
    return new Message(headers, body);
  }

  static String signature(byte[] key, String id, long timestamp, String body) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(key, HMAC));
      byte[] signed = mac.doFinal((id + "." + timestamp + "." + body).getBytes(UTF_8));
      return "v1," + Base64.getEncoder().encodeToString(signed);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has " + HMAC, e);
    }
  }
}
