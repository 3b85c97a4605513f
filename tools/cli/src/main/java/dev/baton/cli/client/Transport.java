package dev.baton.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;

/** Sends a call once. It uses HttpURLConnection, which starts far sooner than HttpClient. */
final class Transport {
  private static final int CONNECT_TIMEOUT_MILLIS = 3000;
  private static final int MAX_REPLY_BYTES = 16 * 1024 * 1024;

  static {
    // Otherwise a POST whose reply is lost is sent again unseen, and the loss goes unnoticed.
    System.setProperty("sun.net.http.retryPost", "false");
  }

  private final Endpoint endpoint;

  Transport(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** Returns a successful reply, and throws a {@link Failure} for one that is final. */
  JsonNode send(Call call, Duration timeout) throws Setback {
    HttpURLConnection connection = connect(call, timeout);
    try {
      if (call.body() != null) {
        try (OutputStream body = connection.getOutputStream()) {
          body.write(Json.write(call.body()).getBytes(UTF_8));
        }
      }
      int status = connection.getResponseCode();
      return new Reply(status, read(connection, status)).open(call, endpoint);
    } catch (IOException e) {
      connection.disconnect();
      throw new Setback(Setback.Kind.UNCERTAIN, unreachable("got no reply from", e));
    }
  }

  private HttpURLConnection connect(Call call, Duration timeout) throws Setback {
    try {
      HttpURLConnection connection =
          (HttpURLConnection) URI.create(endpoint.url() + call.path()).toURL().openConnection();
      connection.setRequestMethod(call.method());
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
      connection.setReadTimeout((int) timeout.toMillis());
      connection.setRequestProperty("Authorization", "Bearer " + endpoint.token());
      connection.setRequestProperty("Accept", "application/json");
      if (call.key() != null) {
        connection.setRequestProperty("Idempotency-Key", call.key());
      }
      if (call.body() != null) {
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setDoOutput(true);
      }
      connection.connect();
      return connection;
    } catch (IOException e) {
      throw new Setback(Setback.Kind.NOT_CONNECTED, unreachable("cannot reach", e));
    }
  }

  private static JsonNode read(HttpURLConnection connection, int status) throws IOException {
    try (InputStream in =
        status >= 400 ? connection.getErrorStream() : connection.getInputStream()) {
      byte[] bytes = in == null ? new byte[0] : in.readNBytes(MAX_REPLY_BYTES + 1);
      if (bytes.length > MAX_REPLY_BYTES) {
        return MissingNode.getInstance();
      }
      // HttpURLConnection takes a connection that closes early for the end of the body.
      if (in != null && bytes.length < connection.getContentLengthLong()) {
        throw new EOFException("the reply was cut short");
      }
      return ReplyBody.parse(new String(bytes, UTF_8));
    }
  }

  private Failure unreachable(String what, IOException cause) {
    String reason =
        cause instanceof UnknownHostException
            ? "no such host"
            : Objects.requireNonNullElse(cause.getMessage(), "the connection failed");
    return new Failure(
        Exit.UNREACHABLE,
        "unreachable",
        "%s the control plane at %s: %s".formatted(what, endpoint, Names.oneLine(reason, 200)));
  }
}
