package dev.baton.costs;

import dev.baton.benchmark.suite.Table;
import dev.baton.simulator.World;
import dev.baton.simulator.capacity.CapacityWorld;
import java.time.Duration;
import java.time.Instant;

/** Counts what a week in Google's queue takes, and how late a grant can be noticed. */
public final class CapacityBenchmark {
  private CapacityBenchmark() {}

  public static void main(String[] args) {
    try (CapacityWorld capacity = new CapacityWorld(1)) {
      World world = capacity.world();
      var asked = capacity.request(CapacityWorld.ask("train").put("giveUpAfter", "8d"));
      world.runFor(Duration.ofDays(7));
      int polled = capacity.exchanges().size();
      world.runUntil("a poll", () -> capacity.exchanges().size() > polled);
      Instant granted = world.scheduler().instant();
      capacity.google().freeCapacity();
      Command.succeeded(capacity.follow(asked));

      new Table("A request that waits 7 days | Count")
          .row("Invocations of the capacity function | %,d", capacity.invocations())
          .row("Calls to Google | %,d", capacity.exchanges().size())
          .row(
              "Seconds from a grant just after a poll to its report | %d",
              Duration.between(granted, world.scheduler().instant()).toSeconds())
          .print();
    }
  }
}
