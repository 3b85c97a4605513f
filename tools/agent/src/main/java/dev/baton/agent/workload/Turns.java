package dev.baton.agent.workload;

import dev.baton.agent.port.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A lock for each name. It waits by the agent's clock, so it may be held across any call. */
public final class Turns {
  private static final int LONGEST_PAUSE_MILLIS = 100;

  private final Set<String> taken = ConcurrentHashMap.newKeySet();
  private final Clock clock;

  public Turns(Clock clock) {
    this.clock = clock;
  }

  public boolean isTaken(String name) {
    return taken.contains(name);
  }

  public boolean tryTake(String name) {
    return taken.add(name);
  }

  /** The safe point may throw, to give up. */
  public void take(String name, Runnable safePoint) {
    takeAny(List.of(name), safePoint);
  }

  /** Takes whichever of these is free first, and returns it. */
  public String takeAny(List<String> names, Runnable safePoint) {
    for (int pause = 1; ; pause = Math.min(pause + 1, LONGEST_PAUSE_MILLIS)) {
      safePoint.run();
      for (String name : names) {
        if (tryTake(name)) {
          return name;
        }
      }
      clock.sleep(Duration.ofMillis(pause));
    }
  }

  public void release(String name) {
    taken.remove(name);
  }

  public <T> T with(String name, Runnable safePoint, Supplier<T> work) {
    take(name, safePoint);
    try {
      return work.get();
    } finally {
      release(name);
    }
  }

  public void run(String name, Runnable work) {
    take(name, () -> {});
    try {
      work.run();
    } finally {
      release(name);
    }
  }
}
