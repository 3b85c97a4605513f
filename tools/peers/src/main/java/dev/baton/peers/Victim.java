package dev.baton.peers;

import dev.baton.shared.engine.Timing;
import dev.baton.shared.engine.Workers;
import dev.baton.standin.os.Threads;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A process that works for one engine until its input ends, and prints the number of each step that
 * it begins. In its first life it starts a workflow, and hangs half-way, to be killed in a step.
 */
public final class Victim {
  static final int HANGS_IN = Engine.STEPS / 2;

  private Victim() {}

  /** An engine and its settings. */
  enum Setting {
    BATON_DEV,
    BATON_LAMBDA,
    TEMPORAL_PATIENT,
    TEMPORAL_HASTY
  }

  /** Takes a setting, the number of this life, a directory and the port of Temporal's server. */
  public static void main(String[] args) throws IOException {
    boolean first = args[1].equals("1");
    Engine.Work work =
        (workflow, step) -> {
          System.out.println(step);
          Threads.pause(first && step == HANGS_IN ? Duration.ofMinutes(1) : Duration.ZERO);
        };
    Path directory = Path.of(args[2]);
    int port = Integer.parseInt(args[3]);
    Engine engine =
        switch (Setting.valueOf(args[0])) {
          case BATON_DEV -> new BatonEngine(directory, Workers.holding("lock", args[1]), work);
          case BATON_LAMBDA -> new BatonEngine(directory, Workers.ANONYMOUS, work);
          case TEMPORAL_PATIENT -> new TemporalEngine(port, Timing.WORKER_LEASE, work);
          case TEMPORAL_HASTY -> new TemporalEngine(port, Duration.ofSeconds(1), work);
        };
    if (first) {
      Threads.daemon(() -> engine.run("count")).start();
    }
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }
}
