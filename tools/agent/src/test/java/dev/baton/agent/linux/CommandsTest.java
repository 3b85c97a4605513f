package dev.baton.agent.linux;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CommandsTest {
  @Test
  void aProgramIsFoundOnTheSystemsPathAndNeverFromTheWorkingDirectory() {
    String shell = Commands.find("sh", Map.of()).orElseThrow();
    Path relative = Path.of("").toAbsolutePath().relativize(Path.of(shell));

    assertThat(relative).isExecutable();
    assertThat(Commands.find(shell, Map.of())).contains(shell);
    assertThat(Commands.find(relative.toString(), Map.of())).isEmpty();
    assertThat(Commands.find("sh", Map.of("PATH", relative.getParent().toString()))).isEmpty();
  }
}
