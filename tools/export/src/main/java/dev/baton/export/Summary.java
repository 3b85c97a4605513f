package dev.baton.export;

/**
 * What a file holds, as its last line says.
 *
 * @param checksum of the header and of everything counted
 */
public record Summary(long items, long secrets, long blobs, long blobBytes, String checksum) {
  public String counts() {
    return "%s, %s and %s of %s"
        .formatted(
            count(items, "item"),
            count(secrets, "secret"),
            count(blobs, "blob"),
            count(blobBytes, "byte"));
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
