package dev.baton.simulator;

import dev.baton.simulator.box.SimulatedBox;
import java.time.Duration;
import java.time.Instant;

/** A worker reads that a box is not yet silent, and is paused until that read would say it is. */
public final class StalePresence {
  private StalePresence() {}

  /** The box's agent comes back while the function's worker is paused. */
  public static void arrange(World world, SimulatedBox box, String function) {
    box.stopAgent();
    Instant seen =
        Instant.parse(world.api().get("/v1/boxes/" + box.name()).body().get("lastSeen").asText());
    world.runFor(Duration.between(world.scheduler().instant(), seen.plusSeconds(75)));
    world
        .faults()
        .once(
            call -> call.by(function) && call.is("get presence#" + box.name() + ".*"),
            new Fault.Pause(false, Duration.ofSeconds(25)));
    world.scheduler().after(Duration.ofSeconds(10), box::startAgent);
  }
}
