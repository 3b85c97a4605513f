package dev.baton.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.io.SearchPath;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Two boxes and a Traefik, and a way to time any move as a client sees it. */
final class MoveRig implements AutoCloseable {
  private static final List<String> BOXES = List.of("one", "two");
  private static final Duration REST = Duration.ofMillis(10);

  final DevRig dev;
  final Router router;
  final AgentLog log = new AgentLog();
  private final List<Process> agents = new ArrayList<>();
  private final List<String> command;

  /** One move, by any method. */
  interface Move {
    void run() throws IOException, InterruptedException;
  }

  record Measured(List<SteadyWriter.Gap> gaps, Duration whole, int requests, int failed) {
    /** The longest, even if a busy disk caused it and not the stop. */
    SteadyWriter.Gap pause() {
      return Collections.max(gaps, Comparator.comparing(SteadyWriter.Gap::length));
    }
  }

  MoveRig(Path launcher) throws IOException, InterruptedException {
    dev = new DevRig(launcher);
    command = Service.install(launcher.resolveSibling(""), dev.directory);
    router = new Router(onPath("traefik"), dev.directory);
  }

  void start() throws IOException, InterruptedException {
    dev.start();
    for (String box : BOXES) {
      ProcessBuilder agent = dev.agent(box, Duration.ofSeconds(1)).redirectError(Redirect.PIPE);
      agent.command().addAll(List.of("--advertise", "127.0.0.1"));
      if (agents.isEmpty()) {
        agent.command().addAll(List.of("--traefik-dir", router.routes().toString()));
      }
      Process process = dev.daemon(agent);
      agents.add(process);
      log.follow(process);
      while (!dev.json("box", "show", box).has("lastSeen")) {
        if (!process.isAlive()) {
          throw new IllegalStateException("the agent did not start");
        }
      }
    }
  }

  Service service(String host, long bytes, int files) {
    return new Service(host, command, dev.directory.resolve(host + ".note"), bytes, files);
  }

  void create(Service service) throws IOException, InterruptedException {
    ObjectNode file =
        Json.object()
            .put("name", service.host())
            .put("snapshotEvery", "off")
            .put("stopTimeout", "1m");
    file.set("command", Json.tree(service.command()));
    file.set("env", Json.tree(service.environment()));
    file.putObject("health").put("path", "/up").put("timeout", "5m");
    Path path =
        Files.writeString(dev.directory.resolve(service.host() + ".jsonc"), file.toString());
    dev.json("instance", "create", path.toString(), "--box", BOXES.get(0));
  }

  /** The first of an instance's moves has the number 0. */
  void move(Service service, int number) throws IOException, InterruptedException {
    // The limit also counts the time in which the service makes its change, and still serves.
    dev.json("move", service.host(), "--to", BOXES.get((number + 1) % 2), "--max-pause", "5m");
  }

  /** Starts from a flushed disk and a steady writer, and checks the data afterwards. */
  Measured measure(Service service, Move move) throws IOException, InterruptedException {
    awaitRoute(service);
    Files.deleteIfExists(service.note());
    DevRig.output(new ProcessBuilder("sync", "--file-system", dev.directory.toString()));
    SteadyWriter writer = new SteadyWriter(router, service.host(), 1, REST);
    Duration whole;
    try (writer) {
      writer.awaitMore(20);
      long began = System.nanoTime();
      move.run();
      whole = Duration.ofNanos(System.nanoTime() - began);
      writer.awaitMore(20);
    }
    service.verify(router, writer.acks());
    int failed = writer.failures().size();
    return new Measured(writer.gaps(), whole, writer.acks().size() + failed, failed);
  }

  /** The most that either agent has ever had resident. */
  long peakResidentBytes() throws IOException {
    long peak = 0;
    for (Process agent : agents) {
      peak = Math.max(peak, DevRig.memory(agent, "VmHWM"));
    }
    return peak;
  }

  long heapLimit() {
    return Stream.of(agents.get(0).info().arguments().orElseThrow())
        .filter(it -> it.matches("-Xmx\\d+m"))
        .mapToLong(it -> Long.parseLong(it.replaceAll("\\D", "")) << 20)
        .findFirst()
        .orElseThrow();
  }

  /** Workloads outlive their agents, so they are ended first. */
  @Override
  public void close() throws IOException {
    List<ProcessHandle> workloads =
        ProcessHandle.allProcesses()
            .filter(it -> it.info().commandLine().orElse("").contains(command.get(1)))
            .toList();
    agents.forEach(agent -> agent.destroyForcibly().onExit().join());
    workloads.forEach(ProcessHandle::destroyForcibly);
    router.close();
    dev.close();
  }

  private void awaitRoute(Service service) throws InterruptedException {
    dev.await(
        () -> {
          try {
            return router.send(service.host(), "GET", "/up", "").status() == 200;
          } catch (IOException notYet) {
            return false;
          }
        });
  }

  private static String onPath(String program) {
    return SearchPath.in(System.getenv())
        .find(program)
        .orElseThrow(() -> new IllegalStateException(program + " is not on PATH"))
        .toString();
  }
}
