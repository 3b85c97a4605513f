package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.Main;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.standin.os.Directory;
import dev.baton.standin.os.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One run of the CLI, as a process that has only the variables that the test gives it. */
public final class Baton implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Process process;
  private final Path out;
  private final Path err;

  /** Runs in {@code home}, which also gets its output and its temporary files. */
  Baton(Path home, Map<String, String> env, List<String> args) throws Exception {
    this(home, env, args, builder -> {});
  }

  /** The same, after {@code adjust} has had its say on how the process is started. */
  Baton(Path home, Map<String, String> env, List<String> args, Consumer<ProcessBuilder> adjust)
      throws Exception {
    out = Files.createTempFile(home, args.get(0), ".out");
    err = Files.createTempFile(home, args.get(0), ".err");
    Classes classes = Classes.get();
    ProcessBuilder builder =
        Jvm.running(Main.class.getName(), classes.path(), new Directory(home), "unused")
            .redirectErrorStream(false)
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.command().addAll(1, classes.options());
    builder.command().add(1, "-Djava.io.tmpdir=" + home);
    builder.command().addAll(args);
    builder.environment().putAll(env);
    adjust.accept(builder);
    // A build that runs in the background would otherwise pass on its deafness to SIGINT.
    Jvm.detach(builder);
    process = builder.start();
  }

  /** Runs an installation's own launcher in place of this build's classes. */
  static Baton installed(Path launcher, Path home, Map<String, String> env, String... args)
      throws Exception {
    return new Baton(
        home,
        env,
        List.of(args),
        builder -> {
          builder.command(
              new ArrayList<>(Lists.concat(List.of(launcher.toString()), List.of(args))));
          builder.environment().put("PATH", Site.path());
          builder.environment().put("JDK_JAVA_OPTIONS", "\"-Djava.io.tmpdir=" + home + "\"");
        });
  }

  static void eventually(String what, Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      assertThat(Instant.now()).as("waiting for %s", what).isBefore(deadline);
      Thread.sleep(50);
    }
  }

  /** The live processes that name a path below {@code home}, or work there. */
  public static List<ProcessHandle> processesIn(Path home) throws IOException {
    String path = home.toRealPath().toString();
    return ProcessHandle.allProcesses()
        .filter(it -> (it.info().commandLine().orElse("") + workingDirectory(it)).contains(path))
        .toList();
  }

  int awaitExit() throws Exception {
    if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
      close();
      throw new AssertionError("baton did not exit:\n" + output());
    }
    return process.exitValue();
  }

  Baton exits(int code) throws Exception {
    int actual = awaitExit();
    assertThat(actual).as("%s", output()).isEqualTo(code);
    return this;
  }

  /** Waits for a text on either stream, and fails as soon as it can no longer come. */
  Baton awaitOutput(String text) throws Exception {
    eventually(text, () -> !process.isAlive() || output().contains(text));
    assertThat(output()).contains(text);
    return this;
  }

  /** Fails unless stdout is exactly one document. */
  JsonNode json() throws IOException {
    assertThat(out).as("%s", output()).isNotEmptyFile();
    return Json.parse(Files.readString(out));
  }

  public String output() throws IOException {
    return Files.readString(err) + Files.readString(out);
  }

  public Baton signal(String name) throws Exception {
    var kill = new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid()).start();
    assertThat(kill.waitFor()).isZero();
    return this;
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    if (!process.isAlive()) {
      // onExit goes by the pid, which after a long soak may be another process's.
      return;
    }
    process.destroy();
    process.onExit().completeOnTimeout(process, 1, TimeUnit.MINUTES).join();
    kill();
  }

  private static String workingDirectory(ProcessHandle process) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd")).toString();
    } catch (IOException goneOrNotLinux) {
      return "";
    }
  }
}
