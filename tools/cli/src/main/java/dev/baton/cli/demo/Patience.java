package dev.baton.cli.demo;

import dev.baton.cli.dev.StopSignal;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Durations;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** All of the demo's waiting: bounded, and cut short by Ctrl-C. */
record Patience(StopSignal stop) {
  private static final Duration LIMIT = Duration.ofSeconds(90);
  private static final Duration POLL = Duration.ofMillis(50);

  /** A look at something that may not be there yet. */
  @FunctionalInterface
  interface Look<T> {
    Optional<T> get() throws IOException;
  }

  <T> T await(String what, Look<T> look) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    while (System.nanoTime() - deadline < 0) {
      Optional<T> found = look.get();
      if (found.isPresent()) {
        return found.get();
      }
      if (stop.await(POLL)) {
        throw Failure.interrupted();
      }
    }
    throw DemoCommand.failure("waited " + Durations.format(LIMIT) + " for " + what);
  }
}
