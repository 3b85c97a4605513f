package dev.baton.local.blob;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.shared.Hashes;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs a method and a key until some time. */
final class Signer {
  private static final String ALGORITHM = "HmacSHA256";
  private static final Pattern QUERY =
      Pattern.compile("expires=(\\d{1,18})&signature=[0-9a-f]{64}");

  private final byte[] secret;
  private final InstantSource clock;

  Signer(String secret, InstantSource clock) {
    this.clock = clock;
    this.secret = secret.getBytes(UTF_8);
  }

  String query(String method, String key, Duration life) {
    return query(method, key, clock.instant().plus(life).toEpochMilli());
  }

  boolean allows(String method, String key, String query) {
    Matcher parts = QUERY.matcher(query);
    if (!parts.matches()) {
      return false;
    }
    long expires = Long.parseLong(parts.group(1));
    return Hashes.same(query, query(method, key, expires)) && clock.millis() < expires;
  }

  private String query(String method, String key, long expires) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(secret, ALGORITHM));
      byte[] signature = mac.doFinal((method + "\n" + key + "\n" + expires).getBytes(UTF_8));
      return "expires=" + expires + "&signature=" + HexFormat.of().formatHex(signature);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has " + ALGORITHM, e);
    }
  }
}
