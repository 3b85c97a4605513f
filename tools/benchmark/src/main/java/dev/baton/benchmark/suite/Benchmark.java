package dev.baton.benchmark.suite;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A class whose {@code main} measures something and prints Markdown tables. It takes the launcher,
 * a size in MiB and a number of rounds, and uses those that it needs.
 */
record Benchmark(String mainClass, List<Need> needs) {

  Benchmark(String mainClass, Need... needs) {
    this(mainClass, List.of(needs));
  }

  String name() {
    return mainClass.replaceAll(".*\\.|Benchmark$", "");
  }

  List<String> missingIn(Path root) {
    return needs.stream().filter(it -> !it.metIn().test(root)).map(Need::description).toList();
  }

  /** Runs in a JVM of its own. What it prints is passed on, and returned if it succeeds. */
  String run(List<String> arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass));
    command.addAll(arguments);
    Process process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    StringBuilder output = new StringBuilder();
    try (BufferedReader lines = process.inputReader()) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        System.out.println(line);
        output.append(line).append('\n');
      }
    }
    if (process.waitFor() != 0) {
      throw new IOException("it ended with status " + process.exitValue());
    }
    return output.toString();
  }
}
