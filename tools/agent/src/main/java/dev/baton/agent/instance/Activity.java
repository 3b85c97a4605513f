package dev.baton.agent.instance;

import dev.baton.agent.port.Clock;
import dev.baton.agent.task.Task;
import dev.baton.agent.workload.Turns;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Runs the tasks of one instance one at a time, and tells whether any has begun since a moment. */
final class Activity {
  private final Turns turns;
  private final Map<String, Long> counts = new ConcurrentHashMap<>();

  Activity(Clock clock) {
    this.turns = new Turns(clock);
  }

  <T> T during(String name, Task task, Supplier<T> work) {
    return turns.with(
        name,
        task::safePoint,
        () -> {
          counts.merge(name, 1L, Long::sum);
          try {
            return work.get();
          } finally {
            counts.merge(name, 1L, Long::sum);
          }
        });
  }

  /** It changes whenever one of the instance's tasks begins or ends. */
  long stamp(String name) {
    return counts.getOrDefault(name, 0L);
  }

  boolean isBusy(String name) {
    return turns.isTaken(name);
  }
}
