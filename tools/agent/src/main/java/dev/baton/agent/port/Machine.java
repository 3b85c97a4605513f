package dev.baton.agent.port;

import dev.baton.bundle.contract.model.Kind;
import dev.baton.shared.Log;
import java.util.random.RandomGenerator;

/** The agent's ways out. Any call but the clock's may throw {@link MachineFailure}. */
public record Machine(
    Transport transport,
    Disk disk,
    Places places,
    Runner processes,
    Runner containers,
    Probes probes,
    Hosting hosting,
    Clock clock,
    RandomGenerator random,
    Log log) {

  /** For a process or a container. */
  public Runner runner(Kind kind) {
    return kind == Kind.CONTAINER ? containers : processes;
  }
}
