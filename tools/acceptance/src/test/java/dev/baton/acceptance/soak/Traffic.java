package dev.baton.acceptance.soak;

import dev.baton.standin.os.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Sends one request after another, and repeats none. */
final class Traffic implements AutoCloseable {
  static final Duration REST = Duration.ofMillis(100);

  private final AtomicInteger sent = new AtomicInteger();
  private final Queue<String> failures = new ConcurrentLinkedQueue<>();
  private final Request request;
  private final Thread thread = new Thread(this::send);
  private volatile boolean stopped;

  /** Throws unless it gets a good answer. */
  interface Request {
    void send() throws IOException;
  }

  Traffic(Request request) {
    this.request = request;
  }

  void start() {
    thread.start();
  }

  int sent() {
    return sent.get();
  }

  List<String> failures() {
    return List.copyOf(failures);
  }

  @Override
  public void close() {
    stopped = true;
    while (thread.isAlive()) {
      Threads.pause(REST);
    }
  }

  private void send() {
    while (!stopped) {
      try {
        request.send();
      } catch (IOException | RuntimeException e) {
        failures.add(e.toString());
      }
      sent.incrementAndGet();
      Threads.pause(REST);
    }
  }
}
