package dev.baton.benchmark;

import dev.baton.benchmark.suite.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An idle agent, and bundles of 100 and 1,000 resources. It takes about 4 minutes, on Linux. */
public final class BundleBenchmark {
  private static final Duration POLL = Duration.ofSeconds(1);
  private static final Duration IDLE = Duration.ofMinutes(1);

  /** An agent goes on polling fast for 10 s after an operation. */
  private static final Duration WIND_DOWN = Duration.ofSeconds(15);

  private static final int ROUNDS = 5;

  private final Table table = new Table("Figure | Value");
  private final BoxRig rig;

  private BundleBenchmark(BoxRig rig) {
    this.rig = rig;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    try (BoxRig rig = new BoxRig(Path.of(args[0]))) {
      rig.start(POLL);
      new BundleBenchmark(rig).run();
    }
  }

  private void run() throws IOException, InterruptedException {
    idle("A new agent");
    Path small = rig.bundle(100);
    Path large = rig.bundle(1000);
    plans(small, large, "none applied");
    rig.run("apply", small);
    rig.run("apply", large);
    plans(small, large, "all applied");
    table.row(
        "The largest item while 1,000 resources are applied | %.0f KB",
        rig.largestItemBytes() / 1e3);
    idle("An agent that owns 1,100 resources");
    table.print();
  }

  private void idle(String what) throws IOException, InterruptedException {
    Thread.sleep(WIND_DOWN.toMillis());
    rig.takeRequests();
    Thread.sleep(IDLE.toMillis());
    Map<String, Integer> requests = rig.takeRequests();
    table.row("%s, idle, resident | %.0f MB", what, rig.agentResidentBytes() / 1e6);
    table.row(
        "Its requests in %d s at `--poll 1s`, which jitter shortens | %d, of which %d are polls",
        IDLE.toSeconds(),
        requests.values().stream().mapToInt(it -> it).sum(),
        requests.getOrDefault(BoxRig.POLL, 0));
  }

  /** The two sizes take turns, after a round that only warms the JVMs. */
  private void plans(Path small, Path large, String state)
      throws IOException, InterruptedException {
    List<BoxRig.Measured> ofSmall = new ArrayList<>();
    List<BoxRig.Measured> ofLarge = new ArrayList<>();
    rig.run("plan", large);
    for (int round = 0; round < ROUNDS; round++) {
      ofSmall.add(rig.run("plan", small));
      ofLarge.add(rig.run("plan", large));
    }
    table.row(
        "`bundle plan`, 1,000 resources over 100, %s | %.1f times as long, %.1f times the control"
            + " plane's CPU",
        state,
        medianMillis(ofLarge, BoxRig.Measured::whole)
            / medianMillis(ofSmall, BoxRig.Measured::whole),
        medianMillis(ofLarge, BoxRig.Measured::controlPlane)
            / medianMillis(ofSmall, BoxRig.Measured::controlPlane));
  }

  private static double medianMillis(
      List<BoxRig.Measured> runs, Function<BoxRig.Measured, Duration> part) {
    return runs.stream().map(part).sorted().toList().get(runs.size() / 2).toNanos() / 1e6;
  }
}
