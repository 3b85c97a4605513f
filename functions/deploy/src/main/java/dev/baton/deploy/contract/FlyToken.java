package dev.baton.deploy.contract;

import dev.baton.shared.Refusal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A token for Fly, as flyctl prints it: several may be joined by commas, after {@code FlyV1}. */
public final class FlyToken {
  private static final Pattern SCHEME = Pattern.compile("(?i)^(?:bearer +)?(flyv1 +)?");
  private static final Pattern PART = Pattern.compile("[\\w+/.-]{8,}={0,2}");

  private FlyToken() {}

  /** Returns what to store. An error never quotes the text. */
  public static String clean(String text) {
    String token = text.replaceFirst("^\\uFEFF", "").strip();
    if (token.lines().count() > 1) {
      throw invalid("it has more than one line");
    }
    if (token.length() > 2 && token.startsWith("\"") && token.endsWith("\"")) {
      token = token.substring(1, token.length() - 1);
    }
    Matcher scheme = SCHEME.matcher(token);
    String prefix = scheme.find() && scheme.group(1) != null ? "FlyV1 " : "";
    String parts = token.substring(scheme.end());
    if (parts.startsWith("baton.") || parts.startsWith("baton-") || parts.startsWith("ya29.")) {
      throw invalid("it is a token of Baton's or Google's");
    }
    if (!Stream.of(parts.split(",", -1)).allMatch(part -> PART.matcher(part).matches())) {
      throw invalid("it is too short, or has a space or a character that no token has");
    }
    return prefix + parts;
  }

  private static Refusal invalid(String why) {
    return Refusal.invalid(
        "invalid_credential",
        "this is not a Fly token: " + why + ". Give just what `fly tokens create org` prints");
  }
}
