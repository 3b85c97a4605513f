package dev.baton.acceptance.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.baton.shared.io.SearchPath;
import java.nio.file.Path;

/** Finds and runs the programs that some tests need. */
public final class Programs {
  private Programs() {}

  /** The program on {@code PATH}. If it is missing, skips the calling test, saying so. */
  public static Path require(String name, String reason) {
    return SearchPath.in(System.getenv())
        .find(name)
        .orElseGet(() -> abort(name + " is not on PATH: " + reason));
  }

  /** Runs a command that must succeed, and returns all that it prints. */
  public static String run(ProcessBuilder command) throws Exception {
    Process process = command.redirectErrorStream(true).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s: %s", command.command(), output).isZero();
    return output;
  }
}
