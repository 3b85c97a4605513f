package dev.baton.cli.plane;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.export.Remote;
import dev.baton.export.Unfinished;
import dev.baton.shared.Refusal;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The session's control plane, and its blob store by signed URLs. No error names a URL. */
final class HttpRemote implements Remote {
  private static final int TIMEOUT_MILLIS = 60_000;

  private final Session session;
  private final ApiClient api;

  /** One for the whole command, so that the audit shows its repeated requests as one act. */
  private final String key = UUID.randomUUID().toString();

  private boolean asked;

  HttpRemote(Session session) {
    this.session = session;
    this.api = session.api();
  }

  /** Runs a command's work. If that stops after it may have halted the plane, says what to do. */
  <T> T advising(String advice, Supplier<T> work) {
    session
        .output()
        .onInterrupt(
            () ->
                session
                    .output()
                    .fail(
                        new Failure(Exit.UNREACHABLE, "interrupted", "interrupted")
                            .advising(advice)));
    try {
      return work.get();
    } catch (Unfinished stopped) {
      throw new Failure(Exit.FAILED, stopped.code(), String.valueOf(stopped.getMessage()))
          .advising(advice);
    } catch (Refusal refusal) {
      throw asked
          ? new Failure(Exit.FAILED, refusal.code(), refusal.getMessage()).advising(advice)
          : refusal;
    } catch (Failure failure) {
      if (!asked || failure.exit() == Exit.REFUSED) {
        throw failure;
      }
      // Bad input promises that nothing has changed, which is no longer so.
      Exit exit = failure.exit() == Exit.USAGE ? Exit.FAILED : failure.exit();
      throw new Failure(exit, failure.code(), failure.getMessage()).advising(advice);
    }
  }

  @Override
  public JsonNode call(String method, String path, @Nullable JsonNode body, String expected) {
    asked |= body != null && !body.has("dryRun");
    return api.send(new Call(method, path, body, key, expected));
  }

  @Override
  public void download(URI url, OutputStream to) throws IOException {
    exchange(
        url,
        http -> {
          if (http.getResponseCode() == HttpURLConnection.HTTP_OK) {
            try (InputStream in = http.getInputStream()) {
              // HttpURLConnection takes a connection that closes early for the end of the body.
              if (in.transferTo(to) < http.getContentLengthLong()) {
                throw new EOFException();
              }
            }
          }
        });
  }

  @Override
  public void upload(URI url, long bytes, InputStream from) throws IOException {
    exchange(
        url,
        http -> {
          http.setRequestMethod("PUT");
          http.setRequestProperty("content-type", "application/octet-stream");
          http.setDoOutput(true);
          http.setFixedLengthStreamingMode(bytes);
          try (OutputStream out = http.getOutputStream()) {
            from.transferTo(out);
          }
          if (http.getResponseCode() == HttpURLConnection.HTTP_OK) {
            http.getInputStream().close();
          }
        });
  }

  @Override
  public void pause(Duration duration) {
    session.time().sleep(duration);
  }

  @Override
  public void say(String progress) {
    session.output().note(progress);
  }

  private interface Exchange {
    void on(HttpURLConnection http) throws IOException;
  }

  private static void exchange(URI url, Exchange exchange) throws IOException {
    if (!List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
      throw new IOException("the control plane gave a link that is not an HTTP address");
    }
    HttpURLConnection http = (HttpURLConnection) url.toURL().openConnection();
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout(TIMEOUT_MILLIS);
    http.setReadTimeout(TIMEOUT_MILLIS);
    int status;
    try {
      exchange.on(http);
      status = http.getResponseCode();
    } catch (IOException e) {
      http.disconnect();
      throw new IOException("the blob store did not answer (" + e.getClass().getSimpleName() + ")");
    }
    if (status != HttpURLConnection.HTTP_OK) {
      http.disconnect();
      throw new IOException("the blob store answered " + status);
    }
  }
}
