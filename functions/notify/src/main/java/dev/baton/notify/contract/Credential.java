package dev.baton.notify.contract;

import dev.baton.shared.Unreadable;
import java.util.Base64;
import java.util.random.RandomGenerator;

/**
 * The two secrets of a webhook, which are stored as one.
 *
 * @param secret the signing key, as Standard Webhooks spells it
 */
public record Credential(String url, String secret) {
  private static final String PREFIX = "whsec_";
  private static final int KEY_BYTES = 32;

  static Credential fresh(String url, RandomGenerator random) {
    byte[] key = new byte[KEY_BYTES];
    random.nextBytes(key);
    return new Credential(url, PREFIX + Base64.getEncoder().encodeToString(key));
  }

  /** Its name in the secret store. */
  public static String nameOf(String webhook) {
    return "notify/" + webhook;
  }

  public static Credential decode(String stored) {
    if (!stored.matches(PREFIX + "[A-Za-z0-9+/]{43}= \\S+")) {
      throw new Unreadable("a webhook's secret is not one that Baton made");
    }
    String[] parts = stored.split(" ", 2);
    return new Credential(parts[1], parts[0]);
  }

  String encode() {
    return secret + " " + url;
  }

  public byte[] key() {
    return Base64.getDecoder().decode(secret.substring(PREFIX.length()));
  }

  @Override
  public String toString() {
    return "Credential";
  }
}
