package dev.baton.peers;

import dev.baton.benchmark.Scratch;
import dev.baton.benchmark.suite.Table;
import dev.baton.peers.Victim.Setting;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The time from a SIGKILL in a step until the step after it begins, with a restart at once. */
public final class RecoveryBenchmark {
  private static final int ROUNDS = 3;

  private record Case(String label, Setting setting, boolean serverToo) {}

  private static final List<Case> CASES =
      List.of(
          new Case(
              "Baton | All, as `baton dev` | None: a lock proves the death",
              Setting.BATON_DEV,
              false),
          new Case("Temporal | Worker and server | 1 s", Setting.TEMPORAL_HASTY, true),
          new Case("Temporal | Worker | 1 s", Setting.TEMPORAL_HASTY, false),
          new Case("Baton | All, with Lambda's lease | 35 s", Setting.BATON_LAMBDA, false),
          new Case("Temporal | Worker | 35 s", Setting.TEMPORAL_PATIENT, false));

  private RecoveryBenchmark() {}

  public static void main(String[] args) throws IOException {
    Table table = new Table("Engine | Killed | A step's timeout | Time | Over the first row's");
    double first = 0;
    for (Case each : CASES) {
      double[] seconds = new double[ROUNDS];
      for (int round = 0; round < ROUNDS; round++) {
        seconds[round] = measure(each);
      }
      Arrays.sort(seconds);
      double median = seconds[ROUNDS / 2];
      first = first == 0 ? median : first;
      table.row("%s | %.1f s | %.1f", each.label(), median, median / first);
    }
    table.print();
  }

  private static double measure(Case each) throws IOException {
    try (Scratch scratch = new Scratch();
        TemporalServer server = new TemporalServer(scratch.path())) {
      killAt(Victim.HANGS_IN, launch(each.setting(), 1, scratch.path(), server.port()));
      long killed = System.nanoTime();
      if (each.serverToo()) {
        server.killAndStartAgain();
      }
      return (killAt(Victim.HANGS_IN + 1, launch(each.setting(), 2, scratch.path(), server.port()))
              - killed)
          / 1e9;
    }
  }

  /** Returns when the step began. */
  private static long killAt(int step, Process victim) throws IOException {
    try (BufferedReader steps = victim.inputReader()) {
      if (steps.lines().noneMatch(Integer.toString(step)::equals)) {
        throw new IOException("the worker ended before step " + step);
      }
      return System.nanoTime();
    } finally {
      victim.destroyForcibly().onExit().join();
    }
  }

  private static Process launch(Setting setting, int life, Path directory, int port)
      throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Victim.class.getName(),
            setting.name(),
            Integer.toString(life),
            directory.toString(),
            Integer.toString(port))
        .redirectError(Redirect.INHERIT)
        .start();
  }
}
