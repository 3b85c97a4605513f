package dev.baton.shared.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;

/** HttpURLConnection, which starts far sooner than HttpClient and needs far less memory. */
public final class Connections {
  private Connections() {}

  public static boolean isHttp(URI url) {
    return "http".equals(url.getScheme()) || "https".equals(url.getScheme());
  }

  /** Sends nothing yet. It follows no redirect, so a credential goes only where it was sent. */
  public static HttpURLConnection open(URI url, Duration toConnect, Duration silence)
      throws IOException {
    HttpURLConnection http = (HttpURLConnection) url.toURL().openConnection();
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout((int) toConnect.toMillis());
    http.setReadTimeout((int) silence.toMillis());
    return http;
  }

  /** Begins a PUT of so many bytes, of which no copy is kept. */
  public static OutputStream put(HttpURLConnection http, long bytes) throws IOException {
    http.setRequestMethod("PUT");
    http.setRequestProperty("Content-Type", "application/octet-stream");
    http.setDoOutput(true);
    http.setFixedLengthStreamingMode(bytes);
    return http.getOutputStream();
  }

  /** Reads the reply's body, or one byte more than the limit if it is longer. */
  static byte[] read(HttpURLConnection http, int limit) throws IOException {
    try (InputStream in =
        http.getResponseCode() >= 400 ? http.getErrorStream() : http.getInputStream()) {
      if (in == null) {
        return new byte[0];
      }
      byte[] bytes = in.readNBytes(limit + 1);
      if (bytes.length <= limit) {
        requireWhole(http, bytes.length);
      }
      return bytes;
    }
  }

  /** HttpURLConnection takes a connection that closes early for the end of the body. */
  static void requireWhole(HttpURLConnection http, long read) throws EOFException {
    if (read < http.getContentLengthLong()) {
      throw new EOFException("the reply was cut short");
    }
  }
}
