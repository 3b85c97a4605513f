package dev.baton.export;

import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import java.util.List;

/** Counts what is written to a file, read from one, or read back from a plane. */
final class Tallies {
  final Tally items = new Tally();
  final Tally secrets = new Tally();
  final Tally blobs = new Tally();
  private long blobBytes;

  void addBlob(String key, Digest content) {
    blobs.addBlob(key, content.sha256());
    blobBytes += content.bytes();
  }

  Summary summary(Header header) {
    String all =
        Json.write(List.of(header, items.checksum(), secrets.checksum(), blobs.checksum()));
    return new Summary(
        items.count(), secrets.count(), blobs.count(), blobBytes, Hashes.sha256(all));
  }
}
