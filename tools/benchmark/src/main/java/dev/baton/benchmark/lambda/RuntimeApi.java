package dev.baton.benchmark.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.baton.shared.Json;
import dev.baton.shared.engine.Timing;
import dev.baton.standin.http.LoopbackServer;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A stand-in for Lambda's Runtime API, on loopback, for one environment. It speaks SnapStart's
 * protocol but takes no snapshot: the process merely waits where it would be frozen.
 */
public final class RuntimeApi implements AutoCloseable {
  /** The ids of the keys that it hands out before and after the restore. */
  public static final String KEY_BEFORE = "before-restore";

  public static final String KEY_AFTER = "after-restore";

  private static final String RUNTIME = "/2018-06-01/runtime/";

  private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
  private final BlockingQueue<Report> reports = new LinkedBlockingQueue<>();
  private final CountDownLatch restored = new CountDownLatch(1);
  private final LoopbackServer server;

  /** What the runtime said: that it awaits its snapshot, an invocation's reply, or an error. */
  record Report(boolean failed, String body) {}

  RuntimeApi() throws IOException {
    server = new LoopbackServer(0, this::handle);
  }

  /** The variables that lead a runtime here. */
  Map<String, String> variables(boolean snapStart) {
    String address = server.url().getAuthority();
    return snapStart
        ? Map.of(
            "AWS_LAMBDA_RUNTIME_API",
            address,
            "AWS_LAMBDA_INITIALIZATION_TYPE",
            "snap-start",
            "AWS_CONTAINER_CREDENTIALS_FULL_URI",
            server.url() + "/credentials")
        : Map.of(
            "AWS_LAMBDA_RUNTIME_API", address,
            "AWS_LAMBDA_INITIALIZATION_TYPE", "on-demand",
            "AWS_ACCESS_KEY_ID", "on-demand",
            "AWS_SECRET_ACCESS_KEY", "unchecked");
  }

  void send(String event) {
    events.add(event);
  }

  void restore() {
    restored.countDown();
  }

  BlockingQueue<Report> reports() {
    return reports;
  }

  @Override
  public void close() {
    server.close();
  }

  private void handle(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    try {
      switch (path) {
        case RUNTIME + "invocation/next" -> deliver(exchange, events.take());
        case RUNTIME + "restore/next" -> {
          reports.add(new Report(false, ""));
          restored.await();
          reply(exchange, 200, "");
        }
        case "/credentials" -> reply(exchange, 200, credentials());
        default -> {
          reply(exchange, 202, "{}");
          reports.add(new Report(!path.endsWith("/response"), body));
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
      exchange.close();
    }
  }

  private static void deliver(HttpExchange exchange, String event) throws IOException {
    long deadline = Instant.now().plus(Timing.FUNCTION_TIMEOUT).toEpochMilli();
    var headers = exchange.getResponseHeaders();
    // Without it the client's native code crashes.
    headers.set("Content-Type", "application/json");
    headers.set("Lambda-Runtime-Aws-Request-Id", UUID.randomUUID().toString());
    headers.set("Lambda-Runtime-Deadline-Ms", Long.toString(deadline));
    reply(exchange, 200, event);
  }

  private String credentials() {
    return Json.object()
        .put("AccessKeyId", restored.getCount() == 0 ? KEY_AFTER : KEY_BEFORE)
        .put("SecretAccessKey", "unchecked")
        .put("Token", "unchecked")
        .put("Expiration", Instant.now().plus(Duration.ofHours(12)).toString())
        .toString();
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    LoopbackServer.reply(exchange, status, body.getBytes(UTF_8));
  }
}
