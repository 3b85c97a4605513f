package dev.baton.acceptance.soak;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.acceptance.e2e.Baton;
import dev.baton.acceptance.e2e.Orders;
import dev.baton.acceptance.e2e.Ran;
import dev.baton.benchmark.SteadyWriter;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** Moves the example service to and fro while it takes orders and has snapshots taken. */
final class Moves implements Lane {
  /**
   * A deleted instance's blobs stay for 15 minutes, so only a longer soak can miss their removal.
   */
  private static final Duration COLLECTED_WITHIN = Duration.ofMinutes(20);

  private final Estate estate;
  private final Client client;
  private final Orders orders;
  private SteadyWriter writer;
  private List<String> doomedBlobs;
  private Instant doomedAt;

  Moves(Estate estate, Client client) {
    this.estate = estate;
    this.client = client;
    this.orders = new Orders(estate.fleet, "orders");
  }

  @Override
  public void open() throws Exception {
    Orders doomed = new Orders(estate.fleet, "doomed");
    create(doomed);
    client.operate("instance", "delete", doomed.name);
    doomedBlobs = estate.blobs("instances");
    doomedAt = Instant.now();
    assertThat(doomedBlobs).as("the last snapshot's blobs").isNotEmpty();

    create(orders);
    writer = new SteadyWriter(estate.fleet.router, orders.name, 1, Traffic.REST);
  }

  @Override
  public void round(Wave wave, Random random) throws Exception {
    if (!wave.allowsAMove()) {
      return;
    }
    String target = Estate.BOXES.get(1 - Estate.BOXES.indexOf(box()));
    Ran move = client.attempt("move", orders.name, "--to", target);
    // Giving up for that reason is the promise kept, and the report counts it.
    if (!move.json().at("/error/message").asText().contains("--max-pause")) {
      Client.succeeded(move, "move");
      assertThat(box()).isEqualTo(target);
    }
  }

  @Override
  public List<Finding> leftovers() throws Exception {
    return leftovers(List.of(box()));
  }

  @Override
  public int requests() {
    return writer.acks().size() + writer.failures().size();
  }

  @Override
  public List<String> failures() {
    return writer.failures();
  }

  /** Then deletes the instance, after which nothing of it may stay on a box. */
  @Override
  public List<Finding> finish() throws Exception {
    close();
    List<String> acknowledged = writer.acks().stream().map(SteadyWriter.Ack::order).toList();
    assertThat(acknowledged).as("acknowledged orders").isNotEmpty();
    List<Finding> writes = Checks.writes(acknowledged, stored());
    client.operate("instance", "delete", orders.name);
    return Lists.concat(writes, Soaking.lasting(this::remains));
  }

  int acknowledged() {
    return writer.acks().size();
  }

  Duration longestPause() {
    return writer.gaps().stream()
        .map(SteadyWriter.Gap::length)
        .max(Comparator.naturalOrder())
        .orElse(Duration.ZERO);
  }

  @Override
  public void close() {
    if (writer != null) {
      writer.close();
    }
  }

  private void create(Orders instance) throws Exception {
    ObjectNode file = instance.definition("30s").put("keepSnapshots", 3).put("retain", "1s");
    client.operate("instance", "create", estate.fleet.file(file), "--box", Estate.BOXES.get(0));
  }

  private List<Finding> remains() throws IOException {
    boolean due = Instant.now().isAfter(doomedAt.plus(COLLECTED_WITHIN));
    List<String> blobs =
        estate.blobs("instances").stream().filter(it -> due && doomedBlobs.contains(it)).toList();
    List<String> routes = Estate.filesIn(estate.fleet.router.routes());
    return Lists.concat(
        leftovers(List.of()),
        Lists.concat(Checks.none("blob", blobs), Checks.none("route", routes)));
  }

  private List<Finding> leftovers(List<String> holders) throws IOException {
    List<String> copies = new ArrayList<>();
    List<String> services = new ArrayList<>();
    for (String box : Estate.BOXES) {
      Path folder = estate.fleet.dirOf(box).resolve("copies");
      Estate.filesIn(folder).stream()
          .filter(it -> it.endsWith("/data/orders.db"))
          .forEach(it -> copies.add(box));
      Baton.processesIn(estate.fleet.dirOf(box)).stream()
          .filter(it -> it.info().commandLine().orElse("").endsWith("orders.py"))
          .forEach(it -> services.add(box));
    }
    return Lists.concat(
        Checks.exactly("a copy of the data on", holders, copies),
        Checks.exactly("a running service on", holders, services));
  }

  private List<String> stored() throws IOException {
    List<String> bodies = new ArrayList<>();
    for (long after = 0; ; ) {
      JsonNode page =
          Json.parse(estate.fleet.router.get(orders.name, "/orders?after=" + after)).path("orders");
      if (page.isEmpty()) {
        return bodies;
      }
      bodies.addAll(page.findValuesAsText("body"));
      after = page.get(page.size() - 1).path("id").asLong();
    }
  }

  private String box() throws Exception {
    return client.read("instance", "show", orders.name).path("box").asText();
  }
}
