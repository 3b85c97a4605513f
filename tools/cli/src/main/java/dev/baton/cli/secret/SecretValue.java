package dev.baton.cli.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.cli.client.SavedText;
import dev.baton.cli.output.Failure;
import dev.baton.shared.secrets.SecretStore;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads a secret, less what {@code echo} or an editor puts around it. */
final class SecretValue {
  /** A byte order mark and a CRLF. */
  private static final int WRAPPING_BYTES = 5;

  private SecretValue() {}

  static String read(InputStream in) throws IOException {
    byte[] bytes = new byte[SecretStore.MAX_VALUE_BYTES + WRAPPING_BYTES + 1];
    int length = in.readNBytes(bytes, 0, bytes.length);
    if (length == bytes.length) {
      throw tooLarge();
    }
    String value = decode(Arrays.copyOf(bytes, length)).replaceAll("\r?\n\\z", "");
    if (value.isEmpty()) {
      throw Failure.usage("invalid_secret", "the value on stdin is empty");
    }
    if (value.getBytes(UTF_8).length > SecretStore.MAX_VALUE_BYTES) {
      throw tooLarge();
    }
    return value;
  }

  /** A binary value may begin as UTF-16 does, and must not be stored as other bytes. */
  private static String decode(byte[] bytes) {
    return SavedText.decode(bytes)
        .filter(unused -> SavedText.charsetOf(bytes).equals(UTF_8))
        .orElseThrow(SecretValue::notText);
  }

  private static Failure tooLarge() {
    return Failure.usage(
        "too_large",
        "the value on stdin is over the limit of " + SecretStore.MAX_VALUE_BYTES + " bytes");
  }

  private static Failure notText() {
    return Failure.usage(
        "invalid_secret",
        "the value on stdin is not UTF-8 text: encode a binary one, as with base64");
  }
}
