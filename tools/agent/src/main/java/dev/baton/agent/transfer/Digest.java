package dev.baton.agent.transfer;

import dev.baton.shared.Hashes;
import java.security.MessageDigest;
import java.util.HexFormat;

/** A SHA-256. */
record Digest(long a, long b, long c, long d) {
  static final int BYTES = 32;

  static Digest of(byte[] bytes) {
    return finish(Hashes.digest(), bytes);
  }

  static Digest finish(MessageDigest sha, byte[] last) {
    return read(new In(sha.digest(last)));
  }

  static Digest read(In in) {
    return new Digest(in.i64(), in.i64(), in.i64(), in.i64());
  }

  Out write(Out out) {
    return out.i64(a).i64(b).i64(c).i64(d);
  }

  boolean same(Digest other) {
    return a == other.a && b == other.b && c == other.c && d == other.d;
  }

  String hex() {
    return HexFormat.of().formatHex(write(new Out()).toBytes());
  }
}
