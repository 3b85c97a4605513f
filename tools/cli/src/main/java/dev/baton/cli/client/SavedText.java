package dev.baton.cli.client;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Optional;

/** Text as editors and shells save it: UTF-8, or the UTF-16 that PowerShell marks as such. */
public final class SavedText {
  private SavedText() {}

  /** Drops a byte order mark. It is empty for what is not text. */
  public static Optional<String> decode(byte[] bytes) {
    String text = readable(bytes);
    return text.getBytes(charsetOf(bytes)).length < bytes.length
        ? Optional.empty()
        : Optional.of(text.startsWith("\uFEFF") ? text.substring(1) : text);
  }

  /** What comes before the first byte that is not text, with any byte order mark. */
  public static String readable(byte[] bytes) {
    CharBuffer decoded = CharBuffer.allocate(bytes.length);
    charsetOf(bytes).newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true);
    String text = decoded.flip().toString();
    // A NUL decodes, but means a binary file, or UTF-16 with no mark.
    int nul = text.indexOf('\0');
    return nul < 0 ? text : text.substring(0, nul);
  }

  public static Charset charsetOf(byte[] bytes) {
    int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
    return mark == 0xFEFF ? UTF_16BE : mark == 0xFFFE ? UTF_16LE : UTF_8;
  }
}
