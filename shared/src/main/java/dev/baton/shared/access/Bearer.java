package dev.baton.shared.access;

import dev.baton.shared.Hashes;
import java.util.HexFormat;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An operator's token as its holder has it: {@code baton.NAME.SECRET}. */
public record Bearer(String name, String secret) {
  static final int SECRET_BYTES = 24;

  private static final Pattern FORM = Pattern.compile("baton\\.([a-z0-9-]{1,63})\\.([0-9a-f]{48})");

  static Bearer fresh(String name, RandomGenerator random) {
    byte[] secret = new byte[SECRET_BYTES];
    random.nextBytes(secret);
    return new Bearer(name, HexFormat.of().formatHex(secret));
  }

  public static Optional<Bearer> parse(String text) {
    Matcher parts = FORM.matcher(text);
    return parts.matches()
        ? Optional.of(new Bearer(parts.group(1), parts.group(2)))
        : Optional.empty();
  }

  /** The token itself, which belongs in no log. */
  public String text() {
    return "baton." + name + "." + secret;
  }

  String sha256() {
    return Hashes.sha256(text());
  }

  @Override
  public String toString() {
    return "the token " + name;
  }
}
