package dev.baton.agent.workload;

import dev.baton.agent.port.Clock;
import dev.baton.shared.Durations;
import dev.baton.shared.TransientFailure;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * How often each workload has needed care without running steadily in between, and so how long its
 * next restart must wait. A workload of another version starts afresh.
 */
public final class Streaks {
  private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
  private static final int TROUBLING = 2;

  private final Clock clock;
  private final Map<String, Streak> streaks = new ConcurrentHashMap<>();

  private record Streak(String version, int count, Duration last, String reason) {
    Duration notBefore() {
      return last.plus(Durations.doubled(FIRST_WAIT, count - 1, LONGEST_WAIT));
    }
  }

  public Streaks(Clock clock) {
    this.clock = clock;
  }

  public void restarted(String id, String version) {
    count(id, version, "it keeps stopping");
  }

  public void failed(String id, String version, RuntimeException e) {
    count(
        id,
        version,
        e instanceof TransientFailure known ? known.getMessage() : "see the agent's log");
  }

  public boolean isDue(String id, String version) {
    return streak(id, version).map(it -> clock.hasReached(it.notBefore())).orElse(true);
  }

  /** A line for a person, once it has needed care repeatedly. */
  public Optional<String> trouble(String id, String version, String label) {
    return streak(id, version)
        .filter(it -> it.count() >= TROUBLING)
        .map(it -> "%s: %s (%d times)".formatted(label, it.reason(), it.count()));
  }

  /** Ends the streaks that have not grown for this long. */
  public void endAfter(Duration quiet) {
    streaks.values().removeIf(it -> clock.hasReached(it.last().plus(quiet)));
  }

  void end(String id) {
    streaks.remove(id);
  }

  void endIf(Predicate<String> id) {
    streaks.keySet().removeIf(id);
  }

  private void count(String id, String version, String reason) {
    int before = streak(id, version).map(Streak::count).orElse(0);
    streaks.put(id, new Streak(version, before + 1, clock.now(), reason));
  }

  private Optional<Streak> streak(String id, String version) {
    return Optional.ofNullable(streaks.get(id)).filter(it -> it.version().equals(version));
  }
}
