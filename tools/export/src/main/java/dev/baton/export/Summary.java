package dev.baton.export;

/**
 * What a file holds, as its last line says.
 *
 * @param checksum of the header and of everything counted
 */
public record Summary(long items, long secrets, long blobs, long blobBytes, String checksum) {
  public String counts() {
    return "%d items, %d secrets and %d blobs of %d bytes"
        .formatted(items, secrets, blobs, blobBytes);
  }
}
