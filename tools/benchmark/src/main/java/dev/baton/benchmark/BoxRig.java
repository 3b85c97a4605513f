package dev.baton.benchmark;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code baton dev}, one agent and the CLI, each a process that the project's launcher starts. */
final class BoxRig implements AutoCloseable {
  static final String POLL = "POST /v1/agent/poll";

  private static final String BOX = "bench";
  private static final int FILES_IN_A_DIRECTORY = 9;

  private final DevRig dev;
  private final Path directory;
  private final CountingProxy proxy;
  private final ItemSizes sizes;
  private @Nullable Process agent;

  /**
   * One command.
   *
   * @param controlPlane the processor time that {@code baton dev} used meanwhile, on all threads
   */
  record Measured(Duration whole, Duration controlPlane) {}

  BoxRig(Path launcher) throws IOException {
    dev = new DevRig(launcher);
    directory = dev.directory;
    proxy = new CountingProxy(dev::url);
    sizes = new ItemSizes(Files.createDirectory(directory.resolve("dev")).resolve("baton.db"));
  }

  /** Starts the control plane, and an agent that reaches it through a counting proxy. */
  void start(Duration poll) throws IOException, InterruptedException {
    dev.start();
    ProcessBuilder command = dev.agent(BOX, poll);
    command.environment().put("BATON_URL", proxy.url().toString());
    agent = dev.daemon(command);
    dev.await(() -> takeRequests().containsKey(POLL));
  }

  /** Writes a bundle of directories, each with nine files of 200 bytes that need one another. */
  Path bundle(int size) throws IOException {
    String name = "of-" + size;
    Path root = Files.createDirectory(directory.resolve(name));
    ObjectNode bundle = Json.object().put("name", name);
    ArrayNode resources = bundle.putArray("resources");
    for (int i = 0; i < size; i++) {
      Path parent = root.resolve("service-" + i / (FILES_IN_A_DIRECTORY + 1));
      ObjectNode resource = resources.addObject().put("id", "resource-" + i);
      if (i % (FILES_IN_A_DIRECTORY + 1) == 0) {
        resource.put("kind", "directory").put("path", parent.toString());
      } else {
        String digest = Hashes.sha256(name + i);
        resource
            .put("kind", "file")
            .put("path", parent.resolve(i + ".conf").toString())
            .put(
                "content",
                "keys = " + digest + Hashes.sha256(digest) + Hashes.sha256(digest + 1) + "\n")
            .putArray("needs")
            .add("resource-" + (i - 1));
      }
    }
    return Files.writeString(directory.resolve(name + ".jsonc"), bundle.toString());
  }

  /** Runs {@code baton bundle VERB} to its end. */
  Measured run(String verb, Path bundle) throws IOException, InterruptedException {
    Duration used = dev.controlPlaneTime();
    long began = System.nanoTime();
    JsonNode operation = dev.json("bundle", verb, bundle.toString(), "--box", BOX);
    Measured measured =
        new Measured(
            Duration.ofNanos(System.nanoTime() - began), dev.controlPlaneTime().minus(used));
    if (verb.equals("plan") && !operation.at("/plan/checked").asBoolean()) {
      throw new IllegalStateException("the box had no part in the plan " + operation.path("id"));
    }
    return measured;
  }

  /** The agent's requests since this was last called. */
  Map<String, Integer> takeRequests() {
    return proxy.take();
  }

  long agentResidentBytes() throws IOException {
    return DevRig.memory(requireNonNull(agent), "VmRSS");
  }

  int largestItemBytes() {
    return sizes.largestBytes();
  }

  @Override
  public void close() throws IOException {
    dev.close();
    proxy.close();
  }
}
