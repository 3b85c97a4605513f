package dev.baton.export;

import dev.baton.shared.Plural;

/**
 * What a file holds, as its last line says.
 *
 * @param checksum of the header and of everything counted
 */
public record Summary(long items, long secrets, long blobs, long blobBytes, String checksum) {
  public String counts() {
    return "%s, %s and %s of %s"
        .formatted(
            Plural.of(items, "item"),
            Plural.of(secrets, "secret"),
            Plural.of(blobs, "blob"),
            Plural.of(blobBytes, "byte"));
  }
}
