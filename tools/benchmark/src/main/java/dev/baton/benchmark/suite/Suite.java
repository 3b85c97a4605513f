package dev.baton.benchmark.suite;

import static dev.baton.benchmark.suite.Need.LINUX;
import static dev.baton.benchmark.suite.Need.PACKAGES;
import static dev.baton.benchmark.suite.Need.program;
import static dev.baton.benchmark.suite.Need.programIn;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs benchmarks one after another, and writes the tables of each as soon as it has ended. */
public final class Suite {
  static final String PAGE = "docs/performance.md";

  static final List<Benchmark> ALL =
      List.of(
          new Benchmark("dev.baton.benchmark.StatusBenchmark", PACKAGES, program("tar")),
          new Benchmark("dev.baton.benchmark.DemoBenchmark"),
          new Benchmark("dev.baton.benchmark.ConsoleBenchmark"),
          new Benchmark("dev.baton.peers.EngineBenchmark", program("temporal")),
          new Benchmark("dev.baton.peers.RecoveryBenchmark", program("temporal")),
          new Benchmark("dev.baton.costs.CostBenchmark"),
          new Benchmark("dev.baton.costs.GrowthBenchmark"),
          new Benchmark("dev.baton.costs.CapacityBenchmark"),
          new Benchmark("dev.baton.benchmark.DeployBenchmark"),
          new Benchmark("dev.baton.benchmark.BundleBenchmark", LINUX),
          new Benchmark(
              "dev.baton.benchmark.MoveBenchmark",
              LINUX,
              program("traefik"),
              program("rsync"),
              program("python3")),
          new Benchmark("dev.baton.benchmark.RunBenchmark", LINUX, program("tofu", "terraform")),
          new Benchmark(
              "dev.baton.benchmark.FunctionBenchmark",
              LINUX,
              PACKAGES,
              programIn("BATON_MOTO", "moto_server")));

  /** The size and the rounds that the page describes. With others, figures are only printed. */
  private static final List<String> DESCRIBED = List.of("1024", "3");

  private final Path root;
  private final List<String> options;

  Suite(Path root, List<String> options) {
    this.root = root;
    this.options = options;
  }

  /** Takes the project's root, {@code all} or names with commas between, a size and the rounds. */
  public static void main(String[] args) throws InterruptedException {
    List<Benchmark> chosen;
    try {
      chosen = choose(args[1]);
    } catch (IllegalArgumentException unknown) {
      System.err.println(unknown.getMessage());
      System.exit(2);
      return;
    }
    Map<String, String> problems =
        new Suite(Path.of(args[0]), List.of(args[2], args[3])).run(chosen);
    problems.forEach((name, why) -> System.err.println(name + " keeps its old figures: " + why));
    System.exit(problems.isEmpty() ? 0 : 1);
  }

  static List<Benchmark> choose(String names) {
    if (names.equals("all")) {
      return ALL;
    }
    List<Benchmark> chosen = new ArrayList<>();
    for (String name : names.split(",", -1)) {
      chosen.add(
          ALL.stream()
              .filter(it -> it.name().equalsIgnoreCase(name.strip()))
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "-Dbenchmark names `%s`, which is not one of %s"
                              .formatted(name, ALL.stream().map(Benchmark::name).toList()))));
    }
    return chosen;
  }

  /** Returns what went wrong, by benchmark. */
  Map<String, String> run(List<Benchmark> benchmarks) throws InterruptedException {
    Map<String, String> problems = new LinkedHashMap<>();
    for (Benchmark benchmark : benchmarks) {
      List<String> missing = benchmark.missingIn(root);
      if (!missing.isEmpty()) {
        problems.put(benchmark.name(), "it needs " + String.join(" and ", missing));
      }
    }
    // Said at once too, since the rest may take an hour.
    problems.forEach((name, why) -> System.err.println(name + " will not run: " + why));
    for (Benchmark benchmark : benchmarks) {
      try {
        if (!problems.containsKey(benchmark.name())) {
          measure(benchmark);
        }
      } catch (IOException failure) {
        problems.put(benchmark.name(), String.valueOf(failure.getMessage()));
      }
    }
    return problems;
  }

  private void measure(Benchmark benchmark) throws IOException, InterruptedException {
    System.out.println("== " + benchmark.name());
    long began = System.nanoTime();
    String output =
        benchmark.run(List.of(root.resolve("baton").toString(), options.get(0), options.get(1)));
    boolean described = options.equals(DESCRIBED);
    if (described) {
      new Page(root.resolve(PAGE)).write(benchmark.name(), output);
    }
    System.out.printf(
        Locale.ROOT,
        "== %s took %.0f s. %s %s%n",
        benchmark.name(),
        (System.nanoTime() - began) / 1e9,
        described ? "Its figures are in" : "Its size or rounds are not those of",
        PAGE);
  }
}
