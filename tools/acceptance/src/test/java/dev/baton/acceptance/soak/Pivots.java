package dev.baton.acceptance.soak;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.acceptance.e2e.Prober;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/**
 * Applies a bundle with a new plane on one box, and retires the old plane on the other in its
 * favour. A plane here is Python's file server. One of the two must answer at all times.
 */
final class Pivots implements Lane {
  private final Estate estate;
  private final Client client;
  private final Traffic traffic = new Traffic(this::ask);
  private volatile Plane serving;
  private volatile Plane newest;

  private record Plane(int number, int port) {
    String id() {
      return "plane-" + number;
    }

    /** Also the name of its bundle. */
    String box() {
      return Estate.BOXES.get(number % 2);
    }
  }

  Pivots(Estate estate, Client client) {
    this.estate = estate;
    this.client = client;
  }

  @Override
  public void open() throws Exception {
    serving = apply(0);
    traffic.start();
  }

  @Override
  public void round(Wave wave, Random random) throws Exception {
    Plane old = serving;
    Plane next = apply(old.number() + 1);
    client.operate(
        "bundle",
        "retire",
        file(old).toString(),
        old.id(),
        "--box",
        old.box(),
        "--successor",
        next.box() + "/" + next.id(),
        "--successor-box",
        next.box());
    serving = next;
    assertThat(Prober.ask(next.port())).contains(next.id());
  }

  @Override
  public List<Finding> leftovers() throws IOException {
    List<String> ports =
        estate.running(" http.server ").stream()
            .map(it -> it.replaceFirst(".* http.server (\\d+).*", "$1"))
            .toList();
    List<String> jobs = Estate.BOXES.subList(0, Math.min(2, serving.number() + 1));
    return Lists.concat(
        Checks.exactly("a plane on port", List.of("" + serving.port()), ports),
        Checks.exactly(
            "file",
            jobs.stream().map(it -> it + "/job").toList(),
            Estate.filesIn(estate.home.resolve("planes"))));
  }

  @Override
  public int requests() {
    return traffic.sent();
  }

  @Override
  public List<String> failures() {
    return traffic.failures();
  }

  @Override
  public void close() {
    traffic.close();
  }

  private Plane apply(int number) throws Exception {
    Plane plane = new Plane(number, Estate.quietPort());
    newest = plane;
    String root = estate.home.resolve("planes").resolve(plane.box()).toString();
    ObjectNode bundle = Json.object().put("name", plane.box());
    ArrayNode resources = bundle.putArray("resources");
    resources.addObject().put("id", "root").put("kind", "directory").put("path", root);
    resources
        .addObject()
        .put("id", "job")
        .put("kind", "file")
        .put("path", root + "/job")
        .put("content", plane.id() + " did a job\n");
    ObjectNode process =
        resources.addObject().put("id", plane.id()).put("kind", "process").put("workdir", root);
    String port = "" + plane.port();
    process.set(
        "command",
        Json.tree(List.of(estate.fleet.python, "-m", "http.server", port, "--bind", "127.0.0.1")));
    process.putObject("health").put("tcp", "127.0.0.1:" + port);
    process.putObject("proof").put("http", "http://127.0.0.1:" + port + "/job");
    Files.writeString(file(plane), bundle.toPrettyString());
    client.operate("bundle", "apply", file(plane).toString(), "--box", plane.box());
    return plane;
  }

  private Path file(Plane plane) {
    return estate.home.resolve(plane.box() + ".jsonc");
  }

  private void ask() throws IOException {
    if (Prober.ask(serving.port()).or(() -> Prober.ask(newest.port())).isEmpty()) {
      throw new IOException("no plane answered");
    }
  }
}
