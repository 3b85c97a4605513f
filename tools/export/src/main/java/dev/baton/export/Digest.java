package dev.baton.export;

import dev.baton.shared.Hashes;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Measures what is written to it, and keeps none of it. */
class Digest extends OutputStream {
  private final MessageDigest digest = Hashes.digest();
  private long bytes;
  private @Nullable String sha256;

  @Override
  public void write(int one) {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public void write(byte[] some, int offset, int length) {
    digest.update(some, offset, length);
    bytes += length;
  }

  long bytes() {
    return bytes;
  }

  /** Nothing may be written after this. */
  String sha256() {
    if (sha256 == null) {
      sha256 = HexFormat.of().formatHex(digest.digest());
    }
    return sha256;
  }
}
