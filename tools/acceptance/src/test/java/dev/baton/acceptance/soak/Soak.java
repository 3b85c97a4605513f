package dev.baton.acceptance.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.acceptance.support.Programs;
import dev.baton.acceptance.support.Project;
import dev.baton.shared.Durations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

/**
 * The soak of {@code docs/testing.md}. Its name keeps it out of the suite: it runs only if named.
 */
class Soak {
  @Test
  void everyPromiseHolds() throws Exception {
    String time = System.getProperty("soak.for", "2m");
    Duration length =
        Durations.parse(time)
            .filter(it -> !it.isZero())
            .orElseThrow(() -> new AssertionError("soak.for must be a duration, such as 30m"));
    long seed = Long.parseLong(System.getProperty("soak.seed", "" + new Random().nextInt(1 << 20)));
    boolean aws = Boolean.getBoolean("soak.aws");
    String mode = aws ? "aws" : "embedded";
    Path all = Files.createDirectories(Project.root().resolve("tools/acceptance/target/soak"));
    Path home = Files.createTempDirectory(all, mode + "-" + seed + "-");
    Path file = home.resolve("report.md");
    Report report = new Report("Soak: %s, %s, seed %d".formatted(mode, time, seed), System.out);
    System.out.println("Soaking in " + home);

    try (Estate estate = new Estate(home)) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> close(estate)));
      Path terraform = Programs.require("tofu", "no run can be destroyed");
      estate.open(aws, terraform);
      try (Soaking soaking = new Soaking(estate, terraform, report)) {
        soaking.run(seed, length);
      }
    } catch (Client.Setback setback) {
      report.found("it stopped", List.of(setback.finding));
    } catch (TestAbortedException missing) {
      throw new AssertionError("the soak cannot run: " + missing.getMessage(), missing);
    } finally {
      Files.writeString(file, report.markdown());
      System.out.println(report.markdown());
    }
    assertThat(report.isClean()).as("every promise held, in %s", file).isTrue();
  }

  /** Its processes have sessions of their own, so Ctrl-C does not reach them. */
  private static void close(Estate estate) {
    try {
      estate.close();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
