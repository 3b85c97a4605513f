package dev.baton.acceptance.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.standin.http.Upstream;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** Asks for a job over and over, of the temporary plane and failing that of the permanent one. */
public final class Prober implements AutoCloseable {
  static final String NOBODY = "nobody";

  private final Set<String> answered = ConcurrentHashMap.newKeySet();
  private final Thread thread;
  private volatile boolean stopped;

  Prober(int temporary, int permanent) {
    thread =
        new Thread(
            () -> {
              while (!stopped) {
                answered.add(ask(temporary).or(() -> ask(permanent)).orElse(NOBODY));
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
              }
            });
    thread.start();
  }

  /** Who did the job, if it was done. */
  public static Optional<String> ask(int port) {
    try {
      var reply = Upstream.send(port, "GET", "/job", Map.of(), new byte[0], Baton.PATIENCE);
      return reply.status() == 200
          ? Optional.of(UTF_8.decode(reply.body()).toString().replaceFirst("(?s) .*", ""))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  Set<String> answered() {
    return Set.copyOf(answered);
  }

  @Override
  public void close() throws InterruptedException {
    stopped = true;
    thread.join();
  }
}
