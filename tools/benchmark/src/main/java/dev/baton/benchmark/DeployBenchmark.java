package dev.baton.benchmark;

import dev.baton.benchmark.suite.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/** Rolls back, and replaces 20 replicas and 100. It takes about 15 minutes. */
public final class DeployBenchmark {

  private final Table deploys = new Table("Deploy | Time | Largest claim | Longest step");
  private final Table summary = new Table("Figure | Value");
  private final Rig rig;

  private DeployBenchmark(Rig rig) {
    this.rig = rig;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    try (Rig rig = new Rig()) {
      new DeployBenchmark(rig).run();
    }
  }

  private void run() throws IOException, InterruptedException {
    rollback();
    sideBySide();
    rig.deploy("hundred", 100, Map.of());
    note("100 replicas, side by side", rig.deploy("hundred", 100, Map.of()));
    deploys.print();
    summary.row("Calls refused by a rate limit | %s", rig.rateLimited()).print();
  }

  /** With no settle waits, which would be the same in both. */
  private void rollback() throws IOException, InterruptedException {
    rig.deploy("three", 3, Map.of("settle", "0"));
    double fresh = note("3 replicas, `--settle 0`", rig.deploy("three", 3, Map.of("settle", "0")));
    rig.deploy("three", 3, Map.of("settle", "0", "keepOld", "1h"));
    double back =
        note("3 replicas, rollback to a standby set, `--settle 0`", rig.rollback("three", 3));
    summary.row("A rollback's time over a deploy's | **%.2f**", back / fresh);
  }

  private void sideBySide() throws IOException, InterruptedException {
    rig.deploy("twenty", 20, Map.of());
    double together = note("20 replicas, side by side", rig.deploy("twenty", 20, Map.of()));
    double inTurn =
        note("20 replicas, `--concurrency 1`", rig.deploy("twenty", 20, Map.of("concurrency", 1)));
    summary.row("One at a time over side by side | **%.1f**", inTurn / together);
  }

  /** Adds a row, and returns the deploy's seconds. */
  private double note(String what, Rig.Measured measured) {
    deploys.row(
        "%s | %.1f s | %.0f KB | %.1f s",
        what,
        seconds(measured.took()),
        measured.largestClaim() / 1000.0,
        seconds(measured.longestStep()));
    return seconds(measured.took());
  }

  private static double seconds(Duration duration) {
    return duration.toMillis() / 1000.0;
  }
}
