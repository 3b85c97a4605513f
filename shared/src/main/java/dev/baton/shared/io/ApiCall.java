package dev.baton.shared.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;

/** One request to Baton's API, as the CLI, the agent and the runner send it. */
public final class ApiCall {
  private static final int MAX_REPLY_MIB = 16;

  private final HttpURLConnection http;
  private final byte[] body;

  /** What the API, or something in front of it, replied. */
  public record Answer(int status, String body) {}

  /** A reply that is longer than any of the API's. */
  public static final class Oversized extends IOException {
    private static final long serialVersionUID = 1L;

    private final int status;

    private Oversized(int status) {
      super("the reply is larger than " + MAX_REPLY_MIB + " MiB");
      this.status = status;
    }

    public int status() {
      return status;
    }
  }

  /**
   * Sends nothing yet.
   *
   * @param body JSON, or empty for none
   */
  public ApiCall(
      String method, URI url, String bearer, String body, Duration toConnect, Duration silence)
      throws IOException {
    this.http = Connections.open(url, toConnect, silence);
    this.body = body.getBytes(UTF_8);
    http.setRequestMethod(method);
    http.setRequestProperty("Authorization", "Bearer " + bearer);
    http.setRequestProperty("Accept", "application/json");
    if (!body.isEmpty()) {
      http.setRequestProperty("Content-Type", "application/json");
      http.setDoOutput(true);
    }
  }

  public void header(String name, String value) {
    http.setRequestProperty(name, value);
  }

  /** For a caller that must know whether a request can have arrived: if this fails, it has not. */
  public void connect() throws IOException {
    http.connect();
  }

  /** Sends the request and reads the whole reply. */
  public Answer exchange() throws IOException {
    try {
      if (body.length > 0) {
        try (OutputStream out = http.getOutputStream()) {
          out.write(body);
        }
      }
      byte[] reply = Connections.read(http, MAX_REPLY_MIB << 20);
      if (reply.length > MAX_REPLY_MIB << 20) {
        throw new Oversized(http.getResponseCode());
      }
      return new Answer(http.getResponseCode(), new String(reply, UTF_8));
    } catch (IOException e) {
      abandon();
      throw e;
    }
  }

  /** Closes the connection. Another thread may call this. */
  public void abandon() {
    http.disconnect();
  }
}
