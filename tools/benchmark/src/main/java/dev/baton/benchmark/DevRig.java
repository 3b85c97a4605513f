package dev.baton.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** {@code baton dev}, its agents and the CLI, each a process that the project's launcher starts. */
final class DevRig implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  final Path directory = Files.createTempDirectory("baton-benchmark").toRealPath();
  private final Path launcher;
  private final Map<String, String> environment = new ConcurrentHashMap<>();
  private final Deque<Process> daemons = new ArrayDeque<>();

  DevRig(Path launcher) throws IOException {
    this.launcher = launcher;
  }

  void start() throws IOException, InterruptedException {
    Path env = directory.resolve("dev/env");
    daemon(baton("dev", "--dir", directory.resolve("dev").toString()));
    await(() -> Files.exists(env));
    for (String line : Files.readAllLines(env)) {
      environment.put(line.replaceAll("^export |=.*", ""), line.replaceFirst("^.*?=", ""));
    }
  }

  /** For every process that is started from now on. */
  void set(String variable, String value) {
    environment.put(variable, value);
  }

  URI url() {
    return URI.create(environment.getOrDefault("BATON_URL", ""));
  }

  /** Adds a box, and returns the command for its agent. */
  ProcessBuilder agent(String box, Duration poll) throws IOException, InterruptedException {
    String token = json("box", "add", box, "--region", "here").path("joinToken").asText();
    ProcessBuilder agent =
        baton(
            "agent",
            "--dir",
            directory.resolve(box).toString(),
            "--join",
            token,
            "--poll",
            Durations.format(poll));
    agent.environment().remove("BATON_TOKEN");
    agent.environment().put("BATON_CONTAINER_ENGINE", "podman");
    return agent;
  }

  /** Starts a process that is ended when this is closed. */
  Process daemon(ProcessBuilder command) throws IOException {
    daemons.push(command.start());
    return daemons.getFirst();
  }

  Process controlPlane() {
    return daemons.getLast();
  }

  Duration controlPlaneTime() {
    return controlPlane().info().totalCpuDuration().orElseThrow();
  }

  JsonNode json(String... args) throws IOException, InterruptedException {
    ProcessBuilder command = baton(args);
    command.command().add("--json");
    return Json.parse(output(command.redirectError(Redirect.DISCARD)));
  }

  /** Runs a command, which must succeed. */
  static String output(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.redirectOutput(Redirect.PIPE).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException(String.join(" ", command.command()) + " failed: " + output);
    }
    return output;
  }

  /** One of the kernel's figures for a process's memory, such as {@code VmRSS}, in bytes. */
  static long memory(Process process, String figure) throws IOException {
    String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
    return Long.parseLong(status.replaceFirst("(?s).*" + figure + ":\\s*(\\d+) kB.*", "$1")) * 1024;
  }

  /** Gives up if the latest daemon ends. */
  void await(BooleanSupplier ready) throws InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!ready.getAsBoolean()) {
      if (!daemons.getFirst().isAlive() || Instant.now().isAfter(deadline)) {
        throw new IllegalStateException("a process of the benchmark did not start");
      }
      Thread.sleep(100);
    }
  }

  @Override
  public void close() throws IOException {
    for (Process daemon : daemons) {
      daemon.destroy();
      daemon.onExit().join();
    }
    Scratch.delete(directory);
  }

  ProcessBuilder baton(String... args) {
    ProcessBuilder builder =
        new ProcessBuilder(
            new ArrayList<>(Lists.concat(List.of(launcher.toString()), List.of(args))));
    builder.environment().keySet().removeIf(name -> name.matches("(BATON|FLY|AWS)_.*"));
    builder.environment().putAll(environment);
    return builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.INHERIT);
  }
}
