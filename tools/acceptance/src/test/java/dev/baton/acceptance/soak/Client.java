package dev.baton.acceptance.soak;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.e2e.Fleet;
import dev.baton.acceptance.e2e.Ran;
import dev.baton.acceptance.soak.Finding.Broken;
import dev.baton.shared.Durations;
import dev.baton.shared.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The CLI as a careful script uses it. It repeats a command, with the same key, only if the reply
 * was lost. It never retries, approves, resolves or aborts an operation.
 */
final class Client {
  /** An operation that waits is tried again by itself after 5 minutes. */
  static final Duration PATIENCE = Duration.ofMinutes(7);

  private static final int WAITS = 4;
  private static final int UNREACHABLE = 5;

  private final Fleet fleet;
  private final AtomicInteger repeats = new AtomicInteger();

  /** A command, or a wait, that did not end as it should. */
  static final class Setback extends Exception {
    private static final long serialVersionUID = 1;

    final transient Finding finding;

    Setback(Broken promise, String what) {
      super(what);
      finding = new Finding(promise, what);
    }
  }

  Client(Fleet fleet) {
    this.fleet = fleet;
  }

  int repeats() {
    return repeats.get();
  }

  /** Runs a command that only reads. */
  JsonNode read(String... words) throws Exception {
    return succeeded(answered(words), words);
  }

  /**
   * Sees an operation through, which must succeed. One that is turned down because its box has been
   * paused for long enough to count as silent is asked for again, and the report counts it.
   */
  JsonNode operate(String... words) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    Ran ran = attempt(words);
    while (ran.json().at("/error/code").asText().equals("box_unavailable")) {
      pauseBefore(deadline, "a box stays silent: " + ran.output());
      ran = attempt(words);
    }
    return succeeded(ran, words);
  }

  /** Sees an operation through to any end. */
  Ran attempt(String... words) throws Exception {
    List<String> terms =
        List.of("--key", UUID.randomUUID().toString(), "--timeout", Durations.format(PATIENCE));
    String[] keyed = Lists.concat(List.of(words), terms).toArray(String[]::new);
    Ran ran = answered(keyed);
    while (ran.exit() == WAITS) {
      String id = ran.json().path("id").asText();
      await(
          "operation " + id + " waits: " + ran.json().path("waiting"),
          () -> !read("op", "show", id).path("state").asText().equals("waiting"));
      ran = answered(keyed);
    }
    return ran;
  }

  static JsonNode succeeded(Ran ran, String... words) throws Exception {
    if (ran.exit() != 0) {
      String what = "`%s` exited %d: %s";
      throw new Setback(
          Broken.COMMAND, what.formatted(String.join(" ", words), ran.exit(), ran.output()));
    }
    return ran.json();
  }

  static void await(String otherwise, Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      pauseBefore(deadline, otherwise);
    }
  }

  private Ran answered(String... words) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    Ran ran = fleet.run(words);
    while (ran.exit() == UNREACHABLE) {
      pauseBefore(deadline, "`" + String.join(" ", words) + "` did not end: " + ran.output());
      repeats.incrementAndGet();
      ran = fleet.run(words);
    }
    return ran;
  }

  private static void pauseBefore(Instant deadline, String otherwise) throws Exception {
    if (Instant.now().isAfter(deadline)) {
      throw new Setback(Broken.STRANDED, otherwise);
    }
    Thread.sleep(1000);
  }
}
