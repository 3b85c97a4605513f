package dev.baton.simulator.box;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.agent.Agent;
import dev.baton.agent.Settings;
import dev.baton.agent.port.Disk;
import dev.baton.agent.port.Hosting;
import dev.baton.agent.port.Machine;
import dev.baton.agent.port.MachineFailure;
import dev.baton.agent.port.Runner;
import dev.baton.shared.Json;
import dev.baton.shared.Refusal;
import dev.baton.shared.box.wire.BoxToken;
import dev.baton.simulator.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for a machine, with the production agent running on it from the moment it is made.
 *
 * <p>Every call of the agent is a {@link Call.Port#PROVIDER} call by an actor named {@code
 * agent-BOX-ROLE-N}, where the role is {@code start}, {@code poll}, {@code bundle}, {@code
 * instance}, {@code route}, {@code verdict}, {@code sweep}, {@code watch} or {@code restart}. A
 * call to the API reads {@code METHOD PATH}, and any other starts with {@code box}. A kill ends the
 * whole agent, which comes back a second later as it would under systemd.
 */
public final class SimulatedBox {
  public static final String HOME = "/var/lib/baton-agent";
  public static final Duration POLL = Duration.ofSeconds(15);

  private static final Duration WATCH = Duration.ofSeconds(10);
  private static final Duration RESTART = Duration.ofSeconds(1);

  private final World world;
  private final String name;
  private final Map<String, String> documents = new TreeMap<>();
  private final List<BoxEvent> events = new ArrayList<>();
  private final List<Consumer<BoxEvent>> listeners = new ArrayList<>();
  private final MemoryFiles files;
  private final MemoryWorkloads workloads;
  private final MemoryInstances instances;
  private final MemoryRouter router;
  private final boolean routes;
  private final Suspension suspension;
  private BoxToken token;
  private @Nullable Life life;
  private @Nullable String refusal;
  private boolean connected;

  /** A machine and its agent's directory, as data. */
  private record Image(
      String joinToken,
      Map<String, String> agentDirectory,
      MemoryFiles.Image files,
      MemoryWorkloads.Image workloads,
      Map<String, MemoryInstances.Image> data,
      @Nullable Map<String, String> routes) {}

  public SimulatedBox(World world, String joinToken) {
    this(world, joinToken, false);
  }

  /** {@code routes} gives it a router. */
  public SimulatedBox(World world, String joinToken, boolean routes) {
    this.world = world;
    this.token = BoxToken.parse(joinToken).orElseThrow();
    this.name = token.box();
    this.files = new MemoryFiles(this::record);
    this.workloads = new MemoryWorkloads(world.scheduler(), this::record);
    this.suspension = new Suspension(world.scheduler());
    this.instances = new MemoryInstances(workloads, world.blobs(), documents, suspension);
    this.router = new MemoryRouter(world.scheduler());
    this.routes = routes;
    boot(Duration.ZERO);
  }

  /** Brings back what {@link #save} gave, with its workloads running and its agent starting. */
  public static SimulatedBox load(World world, JsonNode saved) {
    Image image = Json.read(saved, Image.class);
    SimulatedBox box = new SimulatedBox(world, image.joinToken(), image.routes() != null);
    box.documents.putAll(image.agentDirectory());
    box.files.load(image.files());
    box.workloads.load(image.workloads());
    box.instances.load(image.data());
    box.router.load(Objects.requireNonNullElse(image.routes(), Map.of()));
    return box;
  }

  public JsonNode save() {
    return Json.tree(
        new Image(
            token.bearer(),
            documents,
            files.save(),
            workloads.save(),
            instances.save(),
            routes ? router.save() : null));
  }

  public String name() {
    return name;
  }

  public MemoryFiles files() {
    return files;
  }

  public MemoryWorkloads workloads() {
    return workloads;
  }

  public MemoryInstances instances() {
    return instances;
  }

  /** It serves nothing unless the box was made a router. */
  public MemoryRouter router() {
    return router;
  }

  /**
   * Halts the agent and every workload where they are, until {@link #resume}. A job that is caught
   * half-way keeps the world from coming to rest meanwhile.
   */
  public void pause() {
    suspension.set(true);
  }

  public void resume() {
    suspension.set(false);
  }

  /** The agent's private directory: each document by {@code FOLDER/NAME}. */
  public Map<String, String> documents() {
    return Collections.unmodifiableMap(documents);
  }

  /** All that has happened, oldest first. */
  public List<BoxEvent> events() {
    return List.copyOf(events);
  }

  /** Tells a checker of each event, just after it. */
  public void onEvent(Consumer<BoxEvent> listener) {
    listeners.add(listener);
  }

  /** Whether the agent that now runs has had a poll answered. */
  public boolean isConnected() {
    return connected;
  }

  /** Why the agent exited, if it could not join. */
  public Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }

  /** Kills the agent and leaves it off. Its workloads run on. */
  public void stopAgent() {
    if (life != null) {
      life.end();
    }
    life = null;
    connected = false;
  }

  /** Starts the agent, killing any that runs. */
  public void startAgent() {
    boot(Duration.ZERO);
  }

  /** Starts the agent anew with another join token. */
  public void rejoin(String joinToken) {
    token = BoxToken.parse(joinToken).orElseThrow();
    startAgent();
  }

  /** Ends the agent and every workload. The disk survives, and the agent starts after the delay. */
  public void reboot(Duration down) {
    boot(down);
    workloads.crashAll();
    resume();
  }

  private void boot(Duration delay) {
    stopAgent();
    refusal = null;
    Life next = new Life(world, name, suspension, () -> boot(RESTART));
    life = next;
    next.later("start", delay, () -> run(next));
  }

  private void run(Life current) {
    Runner runner = workloads.runner(current);
    Machine machine =
        new Machine(
            current::send,
            new MemoryDisk(current),
            files.port(current),
            runner,
            runner,
            workloads.probes(current),
            new Hosting(
                new MemoryHost(name, world.scheduler(), workloads),
                instances.port(current),
                workloads.freezer(current),
                routes ? router.port(current) : null),
            current,
            world.random(),
            (level, message) -> world.platform().log().write(level, name + ": " + message));
    try {
      new Agent(new Settings("simulated", HOME, POLL, WATCH, null, token), machine, new Watcher())
          .start();
    } catch (MachineFailure e) {
      current.kill();
    } catch (Refusal e) {
      exit(e.getMessage());
    }
  }

  private void exit(String why) {
    refusal = why;
    stopAgent();
  }

  private void record(BoxEvent.What what, String subject, @Nullable String uid) {
    BoxEvent event = new BoxEvent(world.scheduler().instant(), what, subject, uid);
    events.add(event);
    world.trace().add(name, what + " " + subject);
    if (what == BoxEvent.What.STARTED) {
      instances.checkStart(subject);
    }
    listeners.forEach(listener -> listener.accept(event));
  }

  private final class Watcher implements Agent.Observer {
    @Override
    public void connected(String box) {
      connected = true;
    }

    @Override
    public void joinRefused(String message) {
      exit(message);
    }
  }

  private final class MemoryDisk implements Disk {
    private final Life current;

    MemoryDisk(Life current) {
      this.current = current;
    }

    @Override
    public Map<String, String> read(String folder) {
      return current.call(
          "load " + folder,
          false,
          () ->
              documents.entrySet().stream()
                  .filter(it -> it.getKey().startsWith(folder + "/"))
                  .collect(
                      Collectors.toMap(
                          it -> it.getKey().substring(folder.length() + 1), Map.Entry::getValue)));
    }

    @Override
    public void write(String folder, String document, String text) {
      current.change(
          "save " + folder + "/" + document, () -> documents.put(folder + "/" + document, text));
    }

    @Override
    public void delete(String folder, String document) {
      current.change(
          "drop " + folder + "/" + document, () -> documents.remove(folder + "/" + document));
    }
  }
}
