package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs the shell blocks of an example's README, in order. */
final class Readme {
  private Readme() {}

  /**
   * Returns what they print, once they have succeeded and left nothing behind. Only {@code ./baton}
   * differs from a checkout's: it starts this build, and makes no other.
   */
  static String run(Path example, Path home, Map<String, String> variables) throws Exception {
    Files.createSymbolicLink(home.resolve("examples"), example.getParent());
    Classes classes = Classes.get();
    String options =
        classes.options().stream().map(it -> " '" + it + "'").collect(Collectors.joining());
    Path launcher =
        Files.writeString(
            home.resolve("baton"),
            "#!/bin/sh\n"
                + "exec java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData"
                + options
                + " -cp \"$BUILD\" dev.baton.cli.Main \"$@\"\n");
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
    String script =
        Pattern.compile("(?s)```sh\n(.*?)```")
            .matcher(Files.readString(example.resolve("README.md")))
            .results()
            .map(block -> block.group(1))
            .collect(Collectors.joining());
    Path temp = Files.createDirectory(home.resolve("tmp"));
    Path log = home.resolve("log");
    var shell =
        new ProcessBuilder("sh", "-e", "-c", script)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    Map<String, String> env = shell.environment();
    env.clear();
    env.putAll(variables);
    env.putAll(Map.of("PATH", Site.path(), "BUILD", classes.path(), "TMPDIR", temp.toString()));
    env.put("BATON_CONTAINER_ENGINE", "podman");

    try {
      Process process = shell.start();
      boolean succeeded =
          process.waitFor(Baton.PATIENCE.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0;

      assertThat(succeeded).as(Files.readString(log)).isTrue();
      assertThat(Baton.processesIn(home)).isEmpty();
      assertThat(temp).isEmptyDirectory();
      return Files.readString(log);
    } finally {
      Site.endProcessesIn(home);
    }
  }
}
