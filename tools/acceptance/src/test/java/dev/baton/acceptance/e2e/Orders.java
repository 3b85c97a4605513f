package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.acceptance.support.Project;
import dev.baton.benchmark.SteadyWriter;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One instance of the example service, behind a script that notes each start and can delay it. */
public final class Orders {
  private static final String SCRIPT =
      """
      echo "$$ $PORT $BATON_DATA_DIR" >>"$STARTS"
      while [ -e "$GATE" ]; do sleep 0.05; done
      exec "$@"
      """;

  public final String name;
  private final Fleet fleet;
  private final Path starts;
  private final Path gate;

  /** One start of the service. */
  record Start(long pid, int port, Path data) {
    boolean isRunning() {
      return ProcessHandle.of(pid).flatMap(it -> it.info().command()).isPresent();
    }
  }

  public Orders(Fleet fleet, String label) {
    this.fleet = fleet;
    this.name = label + ".example.com";
    this.starts = fleet.site.home.resolve(name + ".starts");
    this.gate = fleet.site.home.resolve(name + ".gate");
  }

  public ObjectNode definition(String snapshotEvery) {
    ObjectNode file = Json.object().put("name", name).put("snapshotEvery", snapshotEvery);
    String script = Project.root().resolve("examples/orders/orders.py").toString();
    file.set("command", Json.tree(List.of("sh", "-c", SCRIPT, "sh", fleet.python, script)));
    file.putObject("env")
        .put("HOST", "127.0.0.1")
        .put("STARTS", starts.toString())
        .put("GATE", gate.toString());
    file.putObject("health").put("path", "/up").put("timeout", "2m");
    return file;
  }

  Orders createOn(Fleet.Box box) throws IOException {
    fleet.create(definition("off"), box);
    return this;
  }

  /** Returns once the first orders are in. */
  SteadyWriter write() throws InterruptedException {
    SteadyWriter writer = new SteadyWriter(fleet.router, name, 3, Duration.ofMillis(20));
    writer.awaitMore(10);
    return writer;
  }

  Ran move(Fleet.Box to, String... flags) throws IOException {
    return fleet.run(
        Lists.concat(List.of("move", name, "--to", to.name), List.of(flags))
            .toArray(String[]::new));
  }

  JsonNode show() throws IOException {
    return fleet.json("instance", "show", name);
  }

  List<JsonNode> snapshots() throws IOException {
    return fleet.json("instance", "snapshots", name).path("snapshots").valueStream().toList();
  }

  void restore(JsonNode snapshot) throws IOException {
    fleet.json("instance", "restore", name, "--snapshot", snapshot.path("id").asText());
  }

  void delayStarts() throws IOException {
    Files.createFile(gate);
  }

  void allowStarts() throws IOException {
    Files.delete(gate);
  }

  List<Start> starts() throws IOException {
    return Files.readAllLines(starts).stream()
        .map(line -> line.split(" ", 3))
        .map(it -> new Start(Long.parseLong(it[0]), Integer.parseInt(it[1]), Path.of(it[2])))
        .toList();
  }

  Start latest() throws IOException {
    List<Start> all = starts();
    return all.get(all.size() - 1);
  }

  /** Only one copy runs, it is on this box, and the router reaches it. */
  void assertServesOn(Fleet.Box box) throws IOException {
    JsonNode shown = show();
    assertThat(shown.path("box").asText()).isEqualTo(box.name);
    assertThat(starts().stream().filter(Start::isRunning)).containsExactly(latest());
    assertThat(latest().data()).startsWith(box.dir);
    assertThat(Json.parse(fleet.router.get(name, "/up")).path("generation").asLong())
        .isEqualTo(shown.path("generation").asLong());
  }

  /** Stops the writer. Every order that it had acknowledged is in the running copy, once. */
  void assertHoldsAllOf(SteadyWriter writer) throws Exception {
    writer.close();
    assertHolds(latest().data(), writer, Instant.MAX);
  }

  /** Also checks the database itself, and returns all its orders. */
  static List<String> assertHolds(Path data, SteadyWriter writer, Instant acknowledgedBefore)
      throws SQLException {
    try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + data.resolve("orders.db"))) {
      assertThat(column(db, "PRAGMA integrity_check")).containsExactly("ok");
      assertThat(
              column(db, "SELECT generation FROM orders ORDER BY id").stream()
                  .map(Long::valueOf)
                  .toList())
          .as("the generations, in the order of writing")
          .isSorted();
      List<String> stored = column(db, "SELECT body FROM orders");
      Set<String> distinct = Set.copyOf(stored);
      assertThat(stored).as("orders, each stored once").hasSameSizeAs(distinct);
      assertThat(writer.acks())
          .filteredOn(it -> it.at().isBefore(acknowledgedBefore))
          .isNotEmpty()
          .filteredOn(it -> !distinct.contains(it.order()))
          .as("lost orders")
          .isEmpty();
      return stored;
    }
  }

  private static List<String> column(Connection db, String query) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = db.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }
}
