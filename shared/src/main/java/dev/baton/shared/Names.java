package dev.baton.shared;

import java.util.regex.Pattern;

/** The rule for names that end up in keys, paths and commands. */
public final class Names {
  public static final Pattern LABEL = Pattern.compile("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?");
  public static final String LABEL_RULE = "1 to 63 lower-case letters, digits and inner hyphens";
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");
  private static final int MAX_QUOTED = 80;

  private Names() {}

  /** Returns the name if it can name an app, and refuses it otherwise. */
  public static String app(String name) {
    return label(name, "an app");
  }

  public static String box(String name) {
    return label(name, "a box");
  }

  public static String region(String name) {
    return label(name, "a region");
  }

  /** Whoever has found a leaked token may well give that, so a refusal does not quote the name. */
  public static String token(String name) {
    if (name.startsWith("baton.")) {
      throw Refusal.invalid("invalid_name", "give only the NAME of the token baton.NAME.SECRET");
    }
    if (!LABEL.matcher(name).matches()) {
      throw Refusal.invalid("invalid_name", "that cannot name a token: use " + LABEL_RULE);
    }
    return name;
  }

  /** The id of the operation that an idempotency key starts. */
  public static String operationOf(String key) {
    return "op-" + Hashes.sha256(key).substring(0, 20);
  }

  private static String label(String name, String what) {
    if (!LABEL.matcher(name).matches()) {
      throw Refusal.invalid(
          "invalid_name", quote(name) + " cannot name " + what + ": use " + LABEL_RULE);
    }
    return name;
  }

  /** Quotes someone else's text for a message: short, on one line, with no control characters. */
  public static String quote(String text) {
    return '"' + oneLine(text, MAX_QUOTED) + '"';
  }

  /** The text as one word of a command that someone may paste into a shell. */
  public static String shellWord(String text) {
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** Cuts text to about {@code limit} characters and blanks its control characters. */
  public static String oneLine(String text, int limit) {
    String cut = text.length() > limit ? text.substring(0, limit) + "..." : text;
    return UNPRINTABLE.matcher(cut).replaceAll(" ");
  }
}
