package dev.baton.agent.instance;

import dev.baton.agent.port.Host;
import dev.baton.agent.port.Machine;
import dev.baton.agent.task.Failed;
import dev.baton.agent.workload.Turns;
import java.util.List;

/**
 * Chooses ports below the ephemeral range, where no outgoing connection can take one during a
 * pause. The choice is random, so agents that share a machine seldom make the same one.
 */
final class Ports {
  private static final int END = 30_000;
  private static final int SPAN = 20_000;
  private static final int FIRST_UNPRIVILEGED = 1024;
  private static final int TRIES = 200;

  private final Machine machine;
  private final Holdings holdings;
  private final Turns choosing;

  Ports(Machine machine, Holdings holdings) {
    this.machine = machine;
    this.holdings = holdings;
    this.choosing = new Turns(machine.clock());
  }

  static Failed taken(int port) {
    return new Failed(
        "port_taken",
        "something else on the box listens on its port, %d; `ss -ltnp` shows what".formatted(port));
  }

  /** Records a name that is new to the box, with its first copy and a port of its own. */
  Holding admit(String name, Kept first) {
    return choosing.with(
        "port", () -> {}, () -> holdings.put(new Holding(name, choose(), List.of(first), null)));
  }

  private int choose() {
    Host host = machine.hosting().host();
    int ephemeral = host.firstEphemeralPort();
    // Some machines make every port ephemeral, and then none is better than another.
    int end = ephemeral < 2 * FIRST_UNPRIVILEGED ? END : Math.min(END, ephemeral);
    int first = Math.max(FIRST_UNPRIVILEGED, end - SPAN);
    for (int tries = 0; tries < TRIES; tries++) {
      int port = machine.random().nextInt(first, end);
      if (holdings.all().stream().noneMatch(it -> it.port() == port) && host.isFree(port)) {
        return port;
      }
    }
    throw new Failed("no_port", "found no free port from %d to %d".formatted(first, end - 1));
  }
}
