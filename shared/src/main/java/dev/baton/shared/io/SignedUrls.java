package dev.baton.shared.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;

/**
 * Stores and fetches blobs by signed URLs, with one try. No error names a URL, as it is a secret.
 */
public final class SignedUrls {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private SignedUrls() {}

  public static void put(URI url, long bytes, InputStream from) throws IOException {
    exchange(
        url,
        http -> {
          try (OutputStream out = Connections.put(http, bytes)) {
            from.transferTo(out);
          }
          return Connections.read(http, 0);
        });
  }

  /** Returns the blob, or one byte more than the limit if it is longer. */
  public static byte[] get(URI url, int limit) throws IOException {
    return exchange(url, http -> Connections.read(http, limit));
  }

  public static void get(URI url, OutputStream to) throws IOException {
    exchange(
        url,
        http -> {
          if (http.getResponseCode() == HttpURLConnection.HTTP_OK) {
            try (InputStream in = http.getInputStream()) {
              Connections.requireWhole(http, in.transferTo(to));
            }
          }
          return to;
        });
  }

  private interface Exchange<T> {
    T on(HttpURLConnection http) throws IOException;
  }

  private static <T> T exchange(URI url, Exchange<T> exchange) throws IOException {
    if (!Connections.isHttp(url)) {
      throw new IOException("the control plane gave a link that is not an HTTP address");
    }
    HttpURLConnection http = Connections.open(url, TIMEOUT, TIMEOUT);
    int status;
    try {
      T result = exchange.on(http);
      status = http.getResponseCode();
      if (status == HttpURLConnection.HTTP_OK) {
        return result;
      }
    } catch (IOException e) {
      http.disconnect();
      throw new IOException("the blob store did not answer (" + e.getClass().getSimpleName() + ")");
    }
    http.disconnect();
    throw new IOException("the blob store answered " + status);
  }
}
