package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.standin.os.ProcessId;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A {@code baton dev} and one box with a real agent. Closing it ends their workloads too. */
public final class Site implements AutoCloseable {
  static final String BOX = "edge";

  final Path home;
  public final Dev dev;
  final Path agentDir;
  private final Consumer<ProcessBuilder> agentSetUp;
  private Baton agent;
  private String joinToken;

  Site(Path home, Consumer<ProcessBuilder> agentSetUp) throws IOException {
    this.home = home.toRealPath();
    this.dev = new Dev(this.home);
    this.agentDir = this.home.resolve("the agent");
    this.agentSetUp = agentSetUp;
  }

  Site open() throws Exception {
    return open(Map.of());
  }

  Site open(Map<String, String> devEnvironment, String... devFlags) throws Exception {
    dev.start(devEnvironment, devFlags);
    joinToken =
        run("box", "add", BOX, "--region", "here", "--json")
            .exits(0)
            .json()
            .path("joinToken")
            .asText();
    startAgent("--join", joinToken);
    Baton.eventually("the box", () -> !agent.isAlive() || box().has("lastSeen"));
    assertThat(box().path("state").asText()).as(agent.output()).isEqualTo("active");
    return this;
  }

  void startAgent(String... flags) throws Exception {
    agent = agent(agentDir, flags);
  }

  /** An agent has no admin token, and is never left to look for Docker. */
  Baton agent(Path dir, String... flags) throws Exception {
    return dev.baton(
        builder -> {
          builder.environment().remove("BATON_TOKEN");
          builder.environment().put("PATH", path());
          builder.environment().put("BATON_CONTAINER_ENGINE", "podman");
          agentSetUp.accept(builder);
        },
        words(List.of("agent", "--dir", dir.toString(), "--poll", "200ms"), flags));
  }

  Baton agent() {
    return agent;
  }

  String joinToken() {
    return joinToken;
  }

  JsonNode box() throws Exception {
    return run("box", "show", BOX, "--json").exits(0).json();
  }

  Ran run(String... args) throws IOException {
    return typing("", args);
  }

  /** Runs {@code baton bundle VERB SUBJECT} on the box. */
  Ran bundle(String verb, Object subject, String... rest) throws IOException {
    return run(bundleWords(verb, subject, rest));
  }

  /** The same as a process of its own, which is not waited for. */
  Baton startBundle(String verb, Object subject, String... rest) throws Exception {
    return dev.baton(bundleWords(verb, subject, rest));
  }

  List<String> owned(String bundle) throws Exception {
    return bundle("show", bundle).exits(0).json().path("resources").findValuesAsText("id");
  }

  void setSecret(String name, String value) throws Exception {
    typing(value + "\n", "secret", "set", "default", name, "--stdin").exits(0);
  }

  /** Writes a bundle's file, replacing any earlier one of that name. */
  Path declare(String name, ObjectNode... resources) throws IOException {
    ObjectNode bundle = Json.object().put("name", name);
    bundle.putArray("resources").addAll(List.of(resources));
    return Files.writeString(home.resolve(name + ".jsonc"), bundle.toPrettyString());
  }

  @Override
  public void close() throws IOException {
    dev.close();
    endProcessesIn(home);
  }

  static void endProcessesIn(Path home) throws IOException {
    for (ProcessHandle process : Baton.processesIn(home)) {
      ProcessId id = ProcessId.of(process);
      id.kill();
      id.awaitEnd(Baton.PATIENCE);
    }
  }

  /** This JVM's {@code java}, and the system's programs. */
  static String path() {
    return Path.of(System.getProperty("java.home"), "bin") + ":" + System.getenv("PATH");
  }

  static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  static void requireLinux() {
    assumeTrue(Files.isDirectory(Path.of("/proc/self")), "the agent runs only on Linux");
  }

  /** What is printed is kept in a file, as a process's output is. */
  private Ran typing(String stdin, String... args) throws IOException {
    Ran ran =
        Ran.of(Map.of("BATON_URL", dev.url().toString(), "BATON_TOKEN", dev.token()), stdin, args);
    Files.writeString(Files.createTempFile(home, args[0], ".out"), ran.output());
    return ran;
  }

  private static String[] bundleWords(String verb, Object subject, String... rest) {
    return words(List.of("bundle", verb, subject.toString(), "--box", BOX, "--json"), rest);
  }

  private static String[] words(List<String> first, String... rest) {
    return Lists.concat(first, List.of(rest)).toArray(String[]::new);
  }
}
