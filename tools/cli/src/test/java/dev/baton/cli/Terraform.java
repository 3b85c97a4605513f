package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.baton.shared.Lists;
import dev.baton.shared.io.SearchPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A real binary, run in a folder with nothing of this machine's settings. */
public record Terraform(Path program, Path folder, Map<String, String> environment) {
  /** What it printed, and how it ended. */
  public record Ran(int exit, String output) {}

  /** Skips the test if the program is not installed. */
  public static Terraform in(Path folder, String name, Map<String, String> environment) {
    Optional<Path> found = SearchPath.in(System.getenv()).find(name);
    assumeTrue(found.isPresent(), name + " is not on PATH");
    return new Terraform(found.orElseThrow(), folder, environment);
  }

  public Process start(String... args) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Lists.concat(List.of(program.toString()), List.of(args)))
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder
        .environment()
        .putAll(
            Map.of(
                "CHECKPOINT_DISABLE",
                "1",
                "TF_CLI_ARGS",
                "-no-color",
                "HOME",
                folder.resolveSibling("home").toString()));
    return builder.start();
  }

  public Ran attempt(String... args) throws IOException, InterruptedException {
    Process process = start(args);
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Ran(process.waitFor(), output);
  }

  public String run(String... args) throws IOException, InterruptedException {
    Ran ran = attempt(args);
    assertThat(ran.exit()).as(ran.output()).isZero();
    return ran.output();
  }
}
