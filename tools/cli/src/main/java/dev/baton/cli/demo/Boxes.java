package dev.baton.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.Main;
import dev.baton.shared.Json;
import dev.baton.shared.io.SearchPath;
import dev.baton.standin.http.LoopbackServer;
import dev.baton.standin.os.ProcessId;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Two real agents on this computer, and perhaps Traefik. Closing ends their workloads too. */
final class Boxes implements AutoCloseable {
  private static final List<String> NAMES = List.of("one", "two");
  private static final String ROUTES = "routes";

  private final Stage stage;
  private final Map<String, Process> started = new LinkedHashMap<>();

  Boxes(Stage stage) {
    this.stage = stage;
  }

  /** Returns its loopback port, or nothing if it is not installed. */
  Optional<Integer> startTraefik(SearchPath searchPath) throws IOException {
    Optional<Path> program = searchPath.find("traefik");
    if (program.isEmpty()) {
      return Optional.empty();
    }
    int port = freePort();
    ObjectNode config = Json.object();
    config.putObject("global").put("checkNewVersion", false).put("sendAnonymousUsage", false);
    config
        .putObject("entryPoints")
        .putObject("web")
        .put("address", LoopbackServer.HOST + ":" + port);
    config
        .putObject("providers")
        .put("providersThrottleDuration", "10ms")
        .putObject("file")
        .put("directory", Files.createDirectory(file(ROUTES)).toString());
    // Given a file, it reads no other that the computer may have.
    stage.directory().writeText("traefik.yml", config.toPrettyString());
    ProcessBuilder builder =
        new ProcessBuilder(program.get().toString(), "--configFile=" + file("traefik.yml"))
            .redirectErrorStream(true)
            .redirectOutput(file("traefik.log").toFile());
    builder.environment().clear();
    started.put("traefik", builder.start());
    return Optional.of(port);
  }

  /** Returns once both have joined. The first is the router, if there is one. */
  void enroll(Api api, Optional<Integer> router, Patience patience)
      throws IOException, InterruptedException {
    for (String name : NAMES) {
      JsonNode invitation =
          api.post("/v1/boxes", Json.object().put("name", name).put("region", "demo"));
      ProcessBuilder agent =
          stage.jvm(Main.class, name + ".log", "agent", "--dir", file(name).toString());
      agent.command().addAll(List.of("--poll", "200ms", "--advertise", LoopbackServer.HOST));
      if (router.isPresent() && name.equals(NAMES.get(0))) {
        String url = LoopbackServer.url(router.get()).toString();
        agent
            .command()
            .addAll(List.of("--traefik-dir", file(ROUTES).toString(), "--traefik-url", url));
      }
      agent.environment().put("PATH", "/usr/bin:/bin");
      agent.environment().put("BATON_URL", api.url().toString());
      agent.environment().put("BATON_JOIN_TOKEN", invitation.path("joinToken").asText());
      // Nothing here is a container, so no agent is left to look for an engine.
      agent.environment().put("BATON_CONTAINER_ENGINE", "podman");
      started.put(name, agent.start());
    }
    for (String name : NAMES) {
      patience.await(
          name + " to join",
          () -> {
            started.forEach((it, process) -> stage.requireAlive(process, it, it + ".log"));
            return Optional.of(api.get("/v1/boxes/" + name)).filter(box -> box.has("lastSeen"));
          });
    }
  }

  /** The command of the service, marked so that {@link #close} can tell it from any other. */
  List<String> service() {
    List<String> command = stage.jvm(Ledger.class, "unused").command();
    command.add(1, mark());
    return command;
  }

  /** The agents go first, or they would start the service again. It outlives them. */
  @Override
  public void close() {
    started.values().forEach(process -> process.destroyForcibly().onExit().join());
    List<ProcessId> services =
        ProcessHandle.allProcesses()
            .filter(it -> it.info().commandLine().orElse("").contains(mark() + " "))
            .map(ProcessId::of)
            .toList();
    services.forEach(ProcessId::kill);
    services.forEach(service -> service.awaitEnd(Duration.ofSeconds(10)));
  }

  private String mark() {
    return "-Dbaton.demo=" + stage.directory().path();
  }

  private Path file(String name) {
    return stage.directory().file(name);
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(LoopbackServer.address(0));
      return socket.getLocalPort();
    }
  }
}
