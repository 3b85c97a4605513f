package dev.baton.cli.client;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/** Text as editors and shells save it: UTF-8, or the UTF-16 that PowerShell marks as such. */
public final class SavedText {
  private SavedText() {}

  /** Drops a byte order mark. It is empty for what is not text. */
  public static Optional<String> decode(byte[] bytes) {
    boolean wide = bytes.length > 1 && (bytes[0] & 0xfe) == 0xfe && (bytes[0] ^ bytes[1]) == 1;
    try {
      String text = (wide ? UTF_16 : UTF_8).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return Optional.of(text.startsWith("\uFEFF") ? text.substring(1) : text)
          .filter(it -> it.indexOf('\0') < 0);
    } catch (CharacterCodingException e) {
      return Optional.empty();
    }
  }
}
