package dev.baton.export;

import dev.baton.shared.Hashes;
import java.math.BigInteger;

/** The count and the sum of some checksums, which no order of reading changes. */
final class Tally {
  private long count;
  private BigInteger sum = BigInteger.ZERO;

  void add(String checksum) {
    count++;
    sum = sum.add(new BigInteger(checksum, 16));
  }

  void addBlob(String key, String sha256) {
    add(Hashes.sha256(key + " " + sha256));
  }

  long count() {
    return count;
  }

  String checksum() {
    return Hashes.sha256(count + " " + sum.toString(16));
  }

  boolean matches(Tally other) {
    return count == other.count && sum.equals(other.sum);
  }
}
