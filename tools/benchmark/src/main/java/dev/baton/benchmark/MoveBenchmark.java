package dev.baton.benchmark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.baton.benchmark.suite.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The write pause of a move beside those of a copy and of two rsync passes, and the agent's memory.
 * It needs Linux, {@code traefik}, {@code rsync}, {@code python3} and 50 times the size in free
 * disk.
 */
public final class MoveBenchmark {
  private static final String BATON = "**Baton**";
  private static final String COPY = "Stop, copy, start";
  private static final String RSYNC = "Two-pass rsync";

  private final Table pauses =
      new Table("Data | Method | Write pause | Baton's over it | Requests failed");
  private final Table breakdown =
      new Table("Baton's pause, in ms | Stop | Scan | Send | Steps and polls | Fetch | Start");
  private final Table large = new Table("The agent moved | In | Peak resident so far");
  private final MoveRig rig;
  private final int rounds;

  private MoveBenchmark(MoveRig rig, int rounds) {
    this.rig = rig;
    this.rounds = rounds;
  }

  /**
   * Takes the launcher, the size in MiB and the number of rounds. Below 1 GiB, memory is skipped.
   */
  public static void main(String[] args) throws IOException, InterruptedException {
    long bytes = Long.parseLong(args[1]) << 20;
    try (MoveRig rig = new MoveRig(Path.of(args[0]))) {
      rig.start();
      MoveBenchmark benchmark = new MoveBenchmark(rig, Integer.parseInt(args[2]));
      benchmark.compare("One SQLite file", bytes, 0);
      benchmark.compare("10,000 files", bytes, 10_000);
      benchmark.pauses.print();
      benchmark.breakdown.print();
      if (bytes >= 1 << 30) {
        benchmark.memory("one file", 10 * rig.heapLimit(), 0);
        benchmark.memory("100,000 files", 100_000 * 4096L, 100_000);
        benchmark.large.print();
      }
    }
  }

  /** The methods take turns, and no run is left out. */
  private void compare(String shape, long bytes, int files)
      throws IOException, InterruptedException {
    Service moved = rig.service("moved-" + files, bytes, files);
    Service copied = rig.service("copied-" + files, bytes, files);
    Map<String, List<MoveRig.Measured>> runs = new LinkedHashMap<>();
    Map<String, List<Long>> parts = new LinkedHashMap<>();
    rig.create(moved);
    try (ByHand hand = new ByHand(rig.dev, copied)) {
      hand.routeLike(rig.router, moved.host());
      rig.measure(copied, hand::stopCpStart);
      hand.deleteOldCopy();
      for (int round = 0; round < rounds; round++) {
        int number = round;
        MoveRig.Measured run = rig.measure(moved, () -> rig.move(moved, number));
        add(runs, BATON, run);
        rig.log.parts(run.gaps()).forEach((part, millis) -> add(parts, part, millis));
        for (Map.Entry<String, MoveRig.Move> method : methods(hand)) {
          add(runs, method.getKey(), rig.measure(copied, method.getValue()));
          hand.deleteOldCopy();
        }
      }
    }
    report(shape, runs);
    breakdown.row(
        "%s | %s",
        shape,
        parts.values().stream().map(it -> Long.toString(median(it))).collect(joining(" | ")));
  }

  /** Which of its ways suits rsync best depends on the data, so each is tried. */
  private static List<Map.Entry<String, MoveRig.Move>> methods(ByHand hand) {
    return List.of(
        Map.entry(COPY, hand::stopCopyStart),
        Map.entry(RSYNC + ", deltas", () -> hand.twoPasses("--no-whole-file")),
        Map.entry(
            RSYNC + ", 4 KiB deltas", () -> hand.twoPasses("--no-whole-file", "--block-size=4096")),
        Map.entry(RSYNC + ", whole files", () -> hand.twoPasses("--whole-file")),
        Map.entry("Stop, local `cp`, start", hand::stopCpStart));
  }

  private void report(String shape, Map<String, List<MoveRig.Measured>> runs) {
    double baton = median(pauseMillis(requireNonNull(runs.get(BATON))));
    runs.forEach(
        (method, measured) -> {
          List<Long> millis = pauseMillis(measured);
          pauses.row(
              "%s | %s | %.2f s (%.2f to %.2f) | %.2f | %d",
              shape,
              method,
              median(millis) / 1e3,
              Collections.min(millis) / 1e3,
              Collections.max(millis) / 1e3,
              baton / median(millis),
              measured.stream().mapToInt(MoveRig.Measured::failed).sum());
        });
  }

  private void memory(String what, long bytes, int files) throws IOException, InterruptedException {
    Service service = rig.service("large-" + files, bytes, files);
    rig.create(service);
    MoveRig.Measured run = rig.measure(service, () -> rig.move(service, 0));
    if (run.failed() > 0) {
      System.out.println(run.failed() + " requests failed in the move of " + what);
    }
    large.row(
        "%,d MiB in %s | %d s | %.0f MB",
        bytes >> 20, what, run.whole().toSeconds(), rig.peakResidentBytes() / 1e6);
  }

  private static List<Long> pauseMillis(List<MoveRig.Measured> runs) {
    return runs.stream().map(it -> it.pause().length().toMillis()).toList();
  }

  private static <T> void add(Map<String, List<T>> lists, String key, T value) {
    lists.computeIfAbsent(key, unused -> new ArrayList<>()).add(value);
  }

  private static long median(List<Long> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }
}
