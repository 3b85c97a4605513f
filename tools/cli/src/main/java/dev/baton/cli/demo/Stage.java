package dev.baton.cli.demo;

import dev.baton.cli.Main;
import dev.baton.cli.dev.StopSignal;
import dev.baton.cli.output.Output;
import dev.baton.local.directory.DevDirectory;
import dev.baton.standin.StandIn;
import dev.baton.standin.os.Directory;
import dev.baton.standin.os.Jvm;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A temporary directory with {@code baton dev} running in it. Closing leaves nothing of either. */
final class Stage implements AutoCloseable {
  private static final String LOG = "dev.log";
  private static final int STOP_SECONDS = 40;

  private final Directory directory;
  private final Path state;
  private @Nullable Process dev;

  private Stage(Directory directory) {
    this.directory = directory;
    this.state = directory.file("state");
  }

  /** What a demo does on the stage, up to its report. */
  interface Play<R> {
    R on(Stage stage, Patience patience) throws IOException, InterruptedException;
  }

  /** Runs a demo on a stage of its own, and clears that away even after Ctrl-C. */
  static <R> R play(Output output, Play<R> play) throws InterruptedException {
    output.onInterrupt(() -> output.note("Interrupted; cleaning up."));
    try (StopSignal stop = StopSignal.install();
        Stage stage = create()) {
      return play.on(stage, new Patience(stop));
    } catch (IOException e) {
      throw DemoCommand.failure(e.toString());
    }
  }

  private static Stage create() throws IOException {
    return new Stage(Directory.create(Files.createTempDirectory("baton-demo-")));
  }

  /** Starts the control plane, which inherits no variable, and waits until it is ready. */
  Api start(Patience patience) throws IOException, InterruptedException {
    return start(patience, Map.of());
  }

  Api start(Patience patience, Map<String, String> variables)
      throws IOException, InterruptedException {
    Path env = DevDirectory.envIn(state);
    Files.deleteIfExists(env);
    ProcessBuilder builder = jvm(Main.class, LOG, "dev", "--dir", state.toString());
    builder.environment().putAll(variables);
    Process started = builder.start();
    dev = started;
    return patience.await(
        "baton dev to start",
        () -> {
          requireAlive(started, "baton dev", LOG);
          return Files.exists(env) ? Optional.of(Api.from(env)) : Optional.empty();
        });
  }

  Directory directory() {
    return directory;
  }

  /** Prepares a JVM on this one's classes, whose temporary files and log are in the directory. */
  ProcessBuilder jvm(Class<?> main, String log, String... args) {
    ProcessBuilder builder = Jvm.running(main.getName(), Jvm.classPath(), directory, log);
    builder
        .command()
        .addAll(
            1,
            List.of("--enable-native-access=ALL-UNNAMED", "-Djava.io.tmpdir=" + directory.path()));
    builder.command().addAll(List.of(args));
    return builder;
  }

  /** Fails with a process's log if it has ended. */
  void requireAlive(Process process, String name, String log) {
    if (!process.isAlive()) {
      throw DemoCommand.failure(name + " exited: " + directory.readText(log).orElse("").strip());
    }
  }

  /** Sends SIGKILL, and returns once the process is gone. */
  void kill() {
    if (dev != null) {
      dev.destroyForcibly().onExit().join();
    }
  }

  URI appUrl(String app) throws IOException {
    return StandIn.startOrAttach(DevDirectory.standInIn(state)).appUrl(app);
  }

  @Override
  public void close() throws IOException {
    if (dev != null) {
      // Gently first: only it knows of a stand-in that is still starting.
      dev.destroy();
      dev.onExit().completeOnTimeout(dev, STOP_SECONDS, TimeUnit.SECONDS).join();
      kill();
    }
    StandIn.stopIn(DevDirectory.standInIn(state));
    delete(directory.path());
  }

  static void delete(Path tree) throws IOException {
    try (Stream<Path> files = Files.walk(tree)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
