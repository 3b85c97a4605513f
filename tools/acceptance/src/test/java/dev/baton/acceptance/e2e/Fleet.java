package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.acceptance.support.Programs;
import dev.baton.benchmark.Router;
import dev.baton.shared.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A {@code baton dev}, a real Traefik, and boxes with real agents. */
public final class Fleet implements AutoCloseable {
  public final Site site;
  public final Router router;
  public final String python;
  private final Map<String, Box> boxes = new LinkedHashMap<>();
  private final Map<String, List<String>> wrappers = new HashMap<>();

  /** A box, whose agent a test can stop, kill and start again. */
  public final class Box {
    final String name;
    final Path dir;
    private final List<String> flags;
    private Baton agent;

    private Box(String name, String... flags) throws Exception {
      this.name = name;
      this.dir = dirOf(name);
      this.flags = Lists.concat(List.of("--advertise", "127.0.0.1"), List.of(flags));
      String token = json("box", "add", name, "--region", "here").path("joinToken").asText();
      start("--join", token);
    }

    public Baton agent() {
      return agent;
    }

    public void start(String... more) throws Exception {
      agent = site.agent(dir, Lists.concat(flags, List.of(more)).toArray(String[]::new));
    }

    public Box joined() throws Exception {
      Baton.eventually(name, () -> !agent.isAlive() || json("box", "show", name).has("lastSeen"));
      assertThat(agent.isAlive()).as(agent.output()).isTrue();
      return this;
    }

    void signal(String signal) throws Exception {
      if (agent.isAlive()) {
        agent.signal(signal);
      }
    }

    void crash() throws Exception {
      agent.kill();
      start();
    }
  }

  public Fleet(Path home, Consumer<ProcessBuilder> agentSetUp) throws Exception {
    Site.requireLinux();
    Path traefik = Programs.require("traefik", "nothing can be routed");
    Path launcher = Programs.require("python3", "the example service cannot run");
    // A version manager's shim needs more of an environment than a workload gets.
    Process asked =
        new ProcessBuilder(launcher.toString(), "-c", "import sys; print(sys.executable)").start();
    python = asked.inputReader().readLine();
    site =
        new Site(
            home,
            agentSetUp.andThen(
                agent ->
                    wrappers.forEach(
                        (box, words) -> {
                          if (agent.command().contains(dirOf(box).toString())) {
                            agent.command().addAll(0, words);
                          }
                        })));
    router = new Router(traefik.toString(), site.home);
  }

  /** Starts a box's agent, and does not wait for it. */
  public Box add(String name, String... flags) throws Exception {
    boxes.put(name, new Box(name, flags));
    return boxes.get(name);
  }

  public Path dirOf(String box) {
    return site.home.resolve("box " + box);
  }

  /** From now on, a box's agent is started through this command. */
  void wrapAgent(String box, List<String> words) {
    wrappers.put(box, words);
  }

  public Box addRouter(String name) throws Exception {
    return add(name, "--traefik-dir", router.routes().toString());
  }

  /** Runs a command that must succeed. */
  JsonNode json(String... args) throws IOException {
    return run(args).exits(0).json();
  }

  public Ran run(String... args) throws IOException {
    return site.run(Lists.plus(List.of(args), "--json").toArray(String[]::new));
  }

  JsonNode create(ObjectNode instance, Box box) throws IOException {
    return json("instance", "create", file(instance), "--box", box.name);
  }

  public String file(ObjectNode instance) throws IOException {
    return Files.writeString(
            site.home.resolve(instance.path("name").asText() + ".jsonc"), instance.toString())
        .toString();
  }

  /** Continues whatever has been stopped. */
  void resume() throws Exception {
    if (site.dev.server() != null && site.dev.server().isAlive()) {
      site.dev.server().signal("CONT");
    }
    for (Box box : boxes.values()) {
      box.signal("CONT");
    }
  }

  @Override
  public void close() throws IOException {
    router.close();
    boxes.values().forEach(box -> box.agent.kill());
    site.close();
  }
}
