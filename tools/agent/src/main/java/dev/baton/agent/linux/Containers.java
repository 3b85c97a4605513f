package dev.baton.agent.linux;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.agent.port.MachineFailure;
import dev.baton.agent.port.Runner;
import dev.baton.agent.port.Runner.Standing;
import dev.baton.agent.port.Runner.State;
import dev.baton.bundle.contract.model.Spec;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs containers, which it knows by a label. */
final class Containers implements Runner {
  private static final String LABEL = "dev.baton.uid";
  private static final Duration TIME_TO_PULL = Duration.ofMinutes(10);
  private static final Duration TIME_TO_START = Duration.ofMinutes(2);

  private final ContainerEngine engine;

  Containers(ContainerEngine engine) {
    this.engine = engine;
  }

  @Override
  public Standing look(String id, @Nullable String handle) {
    Optional<JsonNode> found = inspect(id);
    if (found.isEmpty()) {
      // The name is read first, or a container of ours made in between would pass for a stranger.
      List<String> named = list("name=^/?" + name(id) + "$");
      return named.isEmpty() || named.equals(marked(id))
          ? Standing.ABSENT
          : new Standing(State.FOREIGN, null, null);
    }
    JsonNode container = found.get();
    String engineId = container.path("Id").asText();
    return new Standing(
        container.at("/State/Running").asBoolean() ? State.RUNNING : State.REMAINS,
        engineId,
        Names.shellWord(engine.name())
            + " rm --force "
            + Names.shellWord(container.path("Name").asText().replaceFirst("^/", "")));
  }

  @Override
  public void prepare(Spec spec) {
    Spec.Container container = (Spec.Container) spec;
    container.secrets().forEach(ContainerEngine::checkSecret);
    String image = container.image();
    if (!image.matches("[A-Za-z0-9][\\w.:/@+-]*")) {
      throw new MachineFailure(Names.quote(image) + " is not the name of an image");
    }
    for (Spec.Mount mount : container.volumes()) {
      // Docker would make it, as a directory that nobody owns.
      if (Files.notExists(Path.of(mount.source()))) {
        throw new MachineFailure("the source of a volume is missing: " + mount.source());
      }
    }
    if (engine
            .attempt(List.of("image", "inspect", "--", image), Map.of(), ContainerEngine.QUICK)
            .exit()
        != 0) {
      engine.run(List.of("pull", "--quiet", "--", image), Map.of(), TIME_TO_PULL);
    }
  }

  @Override
  public String start(String id, String label, Spec spec, Map<String, String> secrets) {
    Spec.Container container = (Spec.Container) spec;
    List<String> words =
        new ArrayList<>(List.of("run", "--detach", "--pull=never", "--name=" + name(id)));
    words.addAll(List.of("--label=" + LABEL + "=" + id, "--label=dev.baton.resource=" + label));
    words.addAll(List.of("--log-driver=json-file", "--log-opt=max-size=10m"));
    new TreeMap<>(container.env())
        .forEach((name, value) -> words.add("--env=" + name + "=" + value));
    secrets.keySet().forEach(name -> words.add("--env=" + name));
    Optional.ofNullable(container.network()).ifPresent(name -> words.add("--network=" + name));
    container.ports().forEach(port -> words.add("--publish=" + port));
    for (Spec.Mount mount : container.volumes()) {
      words.add(
          "--volume=" + mount.source() + ":" + mount.target() + (mount.readOnly() ? ":ro" : ""));
    }
    words.addAll(List.of("--", container.image()));
    words.addAll(container.command());
    return engine.run(words, secrets, TIME_TO_START).strip();
  }

  @Override
  public void stop(String id, @Nullable String handle, Duration grace) {
    String seconds = String.valueOf(grace.plusMillis(999).toSeconds());
    for (String container : marked(id)) {
      // If this fails, the forced removal still ends it or says why not.
      engine.attempt(
          List.of("stop", "-t", seconds, container), Map.of(), grace.plus(ContainerEngine.QUICK));
      engine.run(List.of("rm", "--force", container), Map.of(), TIME_TO_START);
    }
  }

  /** The engine holds a published port on the container's behalf, so there its word is taken. */
  @Override
  public boolean serves(String id, @Nullable String handle, String url) {
    Optional<JsonNode> container = inspect(id).filter(it -> it.at("/State/Running").asBoolean());
    return container.isPresent()
        && Io.get(
            "look at its sockets",
            () -> {
              InetSocketAddress destination = Sockets.destination(url);
              List<Proc> first =
                  Proc.of(container.get().at("/State/Pid").asLong()).stream().toList();
              return publishes(container.get(), destination)
                  || Sockets.heldBy(Proc.withDescendants(first, Proc.all()), destination);
            });
  }

  @Override
  public String logs(String id) {
    return "`" + engine.name() + " logs " + name(id) + "`";
  }

  /** The engine deletes them with the container. */
  @Override
  public void discardLogs(String id) {}

  static boolean publishes(JsonNode container, InetSocketAddress destination) throws IOException {
    for (Map.Entry<String, JsonNode> port : container.at("/NetworkSettings/Ports").properties()) {
      for (JsonNode binding : port.getValue()) {
        String host = binding.path("HostIp").asText();
        if (port.getKey().endsWith("/tcp")
            && binding.path("HostPort").asInt() == destination.getPort()
            && (host.isEmpty()
                || Sockets.covers(InetAddress.getByName(host), destination.getAddress()))) {
          return Sockets.isLocal(destination.getAddress());
        }
      }
    }
    return false;
  }

  Optional<JsonNode> inspect(String id) {
    List<String> marked = marked(id);
    if (marked.isEmpty()) {
      return Optional.empty();
    }
    String text =
        engine.run(List.of("container", "inspect", marked.get(0)), Map.of(), ContainerEngine.QUICK);
    try {
      JsonNode container = Json.parse(text).path(0);
      if (container.at("/State/Running").isBoolean()) {
        return Optional.of(container);
      }
    } catch (JsonProcessingException e) {
      // Its message could quote the container's environment.
    }
    throw new MachineFailure(engine.name() + " described the container in an unknown way");
  }

  private List<String> marked(String id) {
    return list("label=" + LABEL + "=" + id);
  }

  /** Only a listing that succeeds and is empty shows absence. */
  private List<String> list(String filter) {
    List<String> words = List.of("ps", "--all", "--quiet", "--no-trunc", "--filter=" + filter);
    return engine
        .run(words, Map.of(), ContainerEngine.QUICK)
        .lines()
        .filter(line -> !line.isBlank())
        .toList();
  }

  private static String name(String id) {
    return "baton-" + id;
  }
}
