package dev.baton.peers;

import dev.baton.benchmark.Scratch;
import dev.baton.benchmark.suite.Table;
import dev.baton.shared.engine.Timing;
import dev.baton.shared.engine.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.ToDoubleFunction;

/** The latency and throughput of steps on both engines, which take turns. */
public final class EngineBenchmark {
  private static final int ROUNDS = 3;
  private static final int WARM_UP_WORKFLOWS = 300;

  private final Load load = new Load();
  private final Table table =
      new Table("At once | Figure | Baton | Temporal | Baton's over Temporal's");

  private EngineBenchmark() {}

  public static void main(String[] args)
      throws IOException, InterruptedException, ExecutionException {
    new EngineBenchmark().run();
  }

  private void run() throws IOException, InterruptedException, ExecutionException {
    try (Scratch scratch = new Scratch();
        TemporalServer server = new TemporalServer(scratch.path());
        Engine baton = new BatonEngine(scratch.path(), Workers.ANONYMOUS, load);
        Engine temporal = new TemporalEngine(server.port(), Timing.WORKER_LEASE, load)) {
      load.apply(temporal, 10, WARM_UP_WORKFLOWS);
      load.apply(baton, 10, WARM_UP_WORKFLOWS);
      compare(baton, temporal, 1, 30);
      compare(baton, temporal, 20, 100);
      compare(baton, temporal, 200, 200);
    }
    table.print();
  }

  private void compare(Engine baton, Engine temporal, int atOnce, int workflows)
      throws InterruptedException, ExecutionException {
    List<Load.Round> ours = new ArrayList<>();
    List<Load.Round> theirs = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      ours.add(load.apply(baton, atOnce, workflows));
      theirs.add(load.apply(temporal, atOnce, workflows));
    }
    row(atOnce, "A step at p50, ms", ours, theirs, it -> millis(it, 0.50));
    row(atOnce, "A step at p99, ms", ours, theirs, it -> millis(it, 0.99));
    row(atOnce, "Steps a second", ours, theirs, EngineBenchmark::medianRate);
  }

  private void row(
      int atOnce,
      String name,
      List<Load.Round> ours,
      List<Load.Round> theirs,
      ToDoubleFunction<List<Load.Round>> figure) {
    double baton = figure.applyAsDouble(ours);
    double temporal = figure.applyAsDouble(theirs);
    table.row("%d | %s | %,.1f | %,.1f | %.2f", atOnce, name, baton, temporal, baton / temporal);
  }

  private static double millis(List<Load.Round> rounds, double share) {
    List<Long> gaps = rounds.stream().flatMap(it -> it.gaps().stream()).sorted().toList();
    return gaps.get((int) (gaps.size() * share)) / 1e6;
  }

  private static double medianRate(List<Load.Round> rounds) {
    return rounds.stream().mapToDouble(Load.Round::stepsASecond).sorted().toArray()[ROUNDS / 2];
  }
}
