package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RehearsalTest {
  /**
   * One that stopped early would leave its classes out of the archive, and nothing would say so.
   */
  @Test
  void everyCommandGetsToItsEnd() throws Exception {
    var printed = new ByteArrayOutputStream();

    assertThat(Rehearsal.play(new PrintStream(printed, true, UTF_8)))
        .as("%s", printed)
        .containsOnly(0);
    assertThat(printed.toString(UTF_8)).contains("shop: release 1").doesNotContain("warning");
  }
}
