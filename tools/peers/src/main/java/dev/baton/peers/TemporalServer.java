package dev.baton.peers;

import dev.baton.standin.os.Threads;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Temporal's development server on loopback, which syncs its file as Baton's table does. */
final class TemporalServer implements AutoCloseable {
  private static final List<String> PRAGMAS = List.of("journal_mode=WAL", "synchronous=FULL");

  /** All but the first are there to make it faster. */
  private static final List<String> SETTINGS =
      List.of(
          "frontend.enableServerVersionCheck=false",
          "system.enableActivityEagerExecution=true",
          "history.transferProcessorMaxPollRPS=10000",
          "matching.numTaskqueueReadPartitions=1",
          "matching.numTaskqueueWritePartitions=1");

  private final Path directory;
  private final int port;
  private Process process;

  TemporalServer(Path directory) throws IOException {
    this.directory = directory;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    process = launch();
    awaitListening();
  }

  int port() {
    return port;
  }

  /** Returns at once, while it is still starting. */
  void killAndStartAgain() throws IOException {
    close();
    process = launch();
  }

  /** With SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private Process launch() throws IOException {
    List<String> command = new ArrayList<>(List.of("temporal", "server", "start-dev"));
    command.addAll(List.of("--headless", "--ip", "127.0.0.1", "--port", Integer.toString(port)));
    command.addAll(List.of("--db-filename", directory.resolve("temporal.db").toString()));
    PRAGMAS.forEach(it -> command.addAll(List.of("--sqlite-pragma", it)));
    SETTINGS.forEach(it -> command.addAll(List.of("--dynamic-config-value", it)));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log().toFile()));
    builder.environment().clear();
    builder.environment().put("HOME", directory.toString());
    builder.environment().put("TEMPORAL_VERSION_CHECK_DISABLED", "true");
    return builder.start();
  }

  private void awaitListening() throws IOException {
    while (process.isAlive()) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (IOException notYet) {
        Threads.pause(Duration.ofMillis(50));
      }
    }
    throw new IOException("Temporal did not start: " + Files.readString(log()));
  }

  private Path log() {
    return directory.resolve("temporal.log");
  }
}
