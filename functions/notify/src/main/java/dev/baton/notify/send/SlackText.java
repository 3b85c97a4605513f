package dev.baton.notify.send;

import dev.baton.shared.attention.Concern;
import java.util.regex.Pattern;

/** A concern as a chat shows it. Nothing in it can mention anyone, or become a link. */
final class SlackText {
  private static final String ZERO_WIDTH_SPACE = "\u200b";

  /** Slack finds mentions, addresses and host names in bare text too. */
  private static final Pattern MENTION_OR_SCHEME =
      Pattern.compile("@|#(?=\\w)|:(?=//)|(?i:(?<=mailto|tel):)|](?=\\()");

  private static final Pattern INNER_DOT = Pattern.compile("(?<=\\S)\\.(?=[\\p{L}\\p{N}])");

  private SlackText() {}

  static String of(Concern concern) {
    String where = concern.app() == null ? "Baton: " : "Baton, " + concern.app() + ": ";
    String message = INNER_DOT.matcher(concern.message()).replaceAll("." + ZERO_WIDTH_SPACE);
    // A shell drops the backslash, so the command can still be pasted.
    String next = INNER_DOT.matcher(concern.next()).replaceAll("\\\\.");
    return MENTION_OR_SCHEME
        .matcher(where + message + "\nNext: " + next)
        .replaceAll("$0" + ZERO_WIDTH_SPACE)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }
}
