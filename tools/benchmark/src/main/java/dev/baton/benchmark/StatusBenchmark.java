package dev.baton.benchmark;

import static java.util.Objects.requireNonNull;

import dev.baton.benchmark.suite.Table;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code baton status}, launcher included, against an empty Java program. It takes 2 minutes. */
public final class StatusBenchmark {
  private static final int APPS = 10;
  private static final int BOXES = 5;

  /** For the control plane's JIT compiler, and for each launcher's archive of classes. */
  private static final int WARM_UPS = 10;

  private static final int ROUNDS = 31;
  private static final String EMPTY = "An empty Java program";

  private StatusBenchmark() {}

  public static void main(String[] args)
      throws IOException, InterruptedException, URISyntaxException {
    Path checkout = Path.of(args[0]);
    String name = DevRig.output(new ProcessBuilder(args[0], "--version")).strip().replace(' ', '-');
    Path archive = checkout.resolveSibling("tools/release/target/" + name + ".tar.gz");
    if (!Files.exists(archive)) {
      throw new IllegalStateException(archive + " is missing: run `mvn package -DskipTests`");
    }
    try (DevRig rig = new DevRig(checkout)) {
      rig.set("JAVA_HOME", System.getProperty("java.home"));
      rig.start();
      populate(rig, checkout.resolveSibling("examples/hello/fly.toml"));
      DevRig.output(
          new ProcessBuilder("tar", "-xzf", archive.toString()).directory(rig.directory.toFile()));
      Path release = rig.directory.resolve(name + "/baton");

      Map<String, ProcessBuilder> commands = new LinkedHashMap<>();
      commands.put(EMPTY, empty());
      commands.put("`baton status`, from a checkout", rig.baton("status"));
      commands.put("`baton status`, from the release", through(release, rig.baton("status")));
      commands.put(
          "`baton status --json`, from the release",
          through(release, rig.baton("status", "--json")));
      medianMillis(commands, WARM_UPS);
      report(medianMillis(commands, ROUNDS));
    }
  }

  private static void populate(DevRig rig, Path flyToml) throws IOException, InterruptedException {
    for (int app = 0; app < APPS; app++) {
      rig.json(
          "deploy",
          "-c",
          flyToml.toString(),
          "--app",
          "app-" + app,
          "--count",
          "1",
          "--settle",
          "0s");
    }
    rig.json("freeze", "app-0", "--reason", "Stock-taking");
    rig.daemon(rig.agent("box-0", Duration.ofSeconds(15)));
    for (int box = 1; box < BOXES; box++) {
      rig.json("box", "add", "box-" + box, "--region", "here");
    }
  }

  private static ProcessBuilder empty() throws URISyntaxException {
    Path classes = Path.of(Empty.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    return new ProcessBuilder(java.toString(), "-cp", classes.toString(), Empty.class.getName());
  }

  private static ProcessBuilder through(Path launcher, ProcessBuilder command) {
    command.command().set(0, launcher.toString());
    return command;
  }

  /** The commands take turns. */
  private static Map<String, Double> medianMillis(Map<String, ProcessBuilder> commands, int rounds)
      throws IOException, InterruptedException {
    Map<String, List<Long>> nanos = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (var command : commands.entrySet()) {
        long start = System.nanoTime();
        DevRig.output(command.getValue());
        nanos
            .computeIfAbsent(command.getKey(), unused -> new ArrayList<>())
            .add(System.nanoTime() - start);
      }
    }
    Map<String, Double> medians = new LinkedHashMap<>();
    nanos.forEach(
        (name, all) -> medians.put(name, all.stream().sorted().toList().get(rounds / 2) / 1e6));
    return medians;
  }

  private static void report(Map<String, Double> medians) {
    double empty = requireNonNull(medians.get(EMPTY));
    Table table = new Table("Command | Time | Over the empty program's");
    medians.forEach(
        (name, millis) -> table.row("%s | %.0f ms | %.1f", name, millis, millis / empty));
    table.print();
  }
}
