package dev.baton.api.console;

import dev.baton.shared.Hashes;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a browser holds: a link's code, or the session that it was traded for.
 *
 * @param id of its {@link SignIn}
 */
public record Ticket(Sort sort, String id, String secret) {
  private static final int SECRET_BYTES = 24;
  private static final Pattern FORM =
      Pattern.compile("baton-(link|session)\\.([0-9a-f]{40})\\.([0-9a-f]{48})");

  /** Which of the two it is. */
  public enum Sort {
    LINK,
    SESSION
  }

  static Ticket fresh(Sort sort, String id, RandomGenerator random) {
    byte[] secret = new byte[SECRET_BYTES];
    random.nextBytes(secret);
    return new Ticket(sort, id, HexFormat.of().formatHex(secret));
  }

  public static Optional<Ticket> parse(String text) {
    return Optional.of(FORM.matcher(text))
        .filter(Matcher::matches)
        .map(
            it ->
                new Ticket(
                    Sort.valueOf(it.group(1).toUpperCase(Locale.ROOT)), it.group(2), it.group(3)));
  }

  /** The ticket itself, which belongs in no log. */
  String text() {
    return "baton-" + sort.name().toLowerCase(Locale.ROOT) + "." + id + "." + secret;
  }

  String sha256() {
    return Hashes.sha256(text());
  }

  @Override
  public String toString() {
    return "Ticket[" + id + "]";
  }
}
