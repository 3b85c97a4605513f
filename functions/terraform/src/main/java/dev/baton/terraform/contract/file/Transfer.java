package dev.baton.terraform.contract.file;

import dev.baton.shared.io.SignedUrls;
import dev.baton.terraform.contract.model.Download;
import dev.baton.terraform.contract.model.Links;
import dev.baton.terraform.contract.model.Upload;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Sends and fetches files by signed URLs. It tries once; its caller asks for fresh URLs and tries
 * again. No error names a URL.
 */
public final class Transfer {

  private Transfer() {}

  /**
   * Sends each part, and reads it back.
   *
   * @throws Parts.Mismatch if the file on disk is no longer the one described
   */
  public static void send(Path path, Upload file, Links links) throws IOException {
    send(Files.newInputStream(path), file, links);
  }

  /** The same for a stream, which it closes. */
  public static void send(InputStream in, Upload file, Links links) throws IOException {
    try (in) {
      for (int index = 0; index < file.parts().size(); index++) {
        byte[] part = Parts.checked(file, index, in.readNBytes(Upload.PART_BYTES));
        SignedUrls.put(links.put().get(index), part.length, new ByteArrayInputStream(part));
        if (!Arrays.equals(part, get(links.get().get(index)))) {
          throw new IOException("the blob store gave back other bytes than it was sent");
        }
      }
    }
  }

  public static InputStream open(Download download) {
    return Parts.join(download.file(), index -> get(download.urls().get(index)));
  }

  private static byte[] get(URI url) throws IOException {
    return SignedUrls.get(url, Upload.PART_BYTES);
  }
}
