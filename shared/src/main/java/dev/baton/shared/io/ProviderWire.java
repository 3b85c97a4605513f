package dev.baton.shared.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Calls to a provider, side by side and each sent once, within a limit of time and of size. It
 * follows no redirect, so a token goes only where it was sent.
 */
public final class ProviderWire {
  private final int maxReplyBytes;
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(3))
          .build();

  /** A request. Its headers hold a credential, so it prints none of them. */
  public record Call(String method, URI url, Map<String, String> headers, @Nullable String body) {
    @Override
    public String toString() {
      return method + " " + url.getPath();
    }
  }

  /** What came of a call. */
  public sealed interface Result {}

  /** A whole reply, of any status. */
  public record Reply(int status, HttpHeaders headers, String body) implements Result {}

  /**
   * No whole reply.
   *
   * @param mayHaveLanded false only if no connection was made
   * @param why a clause for a message
   */
  public record Silence(boolean mayHaveLanded, String why) implements Result {}

  public ProviderWire(int maxReplyBytes) {
    this.maxReplyBytes = maxReplyBytes;
  }

  /** Returns a result for each call, in their order. */
  public List<Result> sendAll(List<Call> calls, Duration timeout) {
    List<Supplier<Result>> begun = calls.stream().map(call -> begin(call, timeout)).toList();
    return begun.stream().map(Supplier::get).toList();
  }

  /** Sends the request, and returns the wait for its result. */
  private Supplier<Result> begin(Call call, Duration timeout) {
    String body = call.body();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(call.url())
            .method(
                call.method(),
                body == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(body));
    call.headers().forEach(request::header);
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    var exchange =
        client.sendAsync(
            request.build(),
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                chunk -> chunk.ifPresent(bytes -> keep(received, bytes))));
    // A request's own timeout would end with the headers; this one also covers a body that stalls.
    var limited = exchange.copy().orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
    // At once, since the wait for this call may begin only after a slower one has ended.
    var ended = limited.whenComplete((response, failure) -> exchange.cancel(true));
    return () -> {
      try {
        return await(ended, received);
      } finally {
        exchange.cancel(true);
      }
    };
  }

  private Result await(Future<HttpResponse<Void>> exchange, ByteArrayOutputStream received) {
    try {
      HttpResponse<Void> response = exchange.get();
      return received.size() > maxReplyBytes
          ? new Silence(true, "its reply was too large")
          : new Reply(response.statusCode(), response.headers(), received.toString(UTF_8));
    } catch (ExecutionException e) {
      return silence(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Silence(true, "the worker was interrupted");
    }
  }

  private void keep(ByteArrayOutputStream received, byte[] bytes) {
    if (received.size() <= maxReplyBytes) {
      received.writeBytes(bytes);
    }
  }

  private static Silence silence(@Nullable Throwable cause) {
    if (cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException) {
      return new Silence(false, "no connection could be made");
    }
    return new Silence(
        true, cause instanceof TimeoutException ? "it timed out" : "the connection broke");
  }
}
