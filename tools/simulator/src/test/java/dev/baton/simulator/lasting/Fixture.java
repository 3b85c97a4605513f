package dev.baton.simulator.lasting;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.state.Operation;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.simulator.Scheduler;
import dev.baton.simulator.World;
import dev.baton.simulator.box.SimulatedBox;
import dev.baton.standin.gce.ComputeState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** A directory that holds a simulated world at one instant. See {@code docs/testing.md}. */
record Fixture(Path dir) {
  static final Path ROOT =
      Path.of(System.getProperty("baton.root"), "tools/simulator/src/test/fixtures");

  /** Not the seed of a writer, so that no id is drawn twice. */
  private static final long SEED = 1000;

  static List<Path> sets() {
    return folders(ROOT);
  }

  static List<Fixture> all() {
    return sets().stream().flatMap(set -> folders(set).stream()).map(Fixture::new).toList();
  }

  /** Each message is a queue's name, a tab and its body. */
  void save(Estate estate, Collection<String> messages) throws IOException {
    World world = estate.world;
    Files.createDirectories(dir);
    Files.write(
        dir.resolve("table.tsv"), world.store().items().stream().map(Fixture::line).toList());
    Files.write(dir.resolve("messages.tsv"), messages);
    ObjectNode blobs = Json.object();
    for (String key : world.blobs().keys()) {
      blobs.put(key, new String(world.blobs().get(key).orElseThrow(), UTF_8));
    }
    write("blobs.json", blobs);
    ObjectNode secrets = Json.object();
    for (String name : world.secrets().list("")) {
      secrets.put(name, world.secrets().get(name).orElseThrow());
    }
    write("secrets.json", secrets);
    ObjectNode boxes = Json.object();
    estate.boxes.forEach((name, box) -> boxes.set(name, box.save()));
    write("boxes.json", boxes);
    ObjectNode outside = Json.object().put("time", world.scheduler().instant().toString());
    outside.set("fly", Json.parse(estate.whole.deploys().fly().api().export()));
    outside.set("google", Json.tree(estate.whole.capacity().google().state()));
    outside.set("objects", Json.tree(estate.whole.runs().cloud().objects()));
    write("providers.json", outside);
  }

  /** Opens it with today's code. Nothing has run yet. */
  Estate open() {
    Estate estate = new Estate(SEED);
    World world = estate.world;
    JsonNode outside = json("providers.json");
    world.skip(Duration.between(Scheduler.START, Instant.parse(outside.path("time").asText())));
    json("blobs.json")
        .forEachEntry((key, text) -> world.blobs().put(key, text.asText().getBytes(UTF_8)));
    json("secrets.json").forEachEntry((name, value) -> world.secrets().put(name, value.asText()));
    json("boxes.json").forEachEntry((name, saved) -> loadBox(estate, name, saved));
    world.load(items());
    estate.whole.deploys().fly().api().restore(outside.path("fly").toString());
    ComputeState saved = Json.read(outside.path("google"), ComputeState.class);
    ComputeState google = estate.whole.capacity().google().state();
    google.requests.addAll(saved.requests);
    google.instances.addAll(saved.instances);
    google.operations.addAll(saved.operations);
    estate
        .whole
        .runs()
        .cloud()
        .create(outside.path("objects").valueStream().map(JsonNode::asText).toList());
    for (String message : lines("messages.tsv")) {
      String[] parts = message.split("\t", 2);
      world.platform().queue(parts[0]).send(parts[1], Duration.ZERO);
    }
    return estate;
  }

  List<Item> items() {
    return lines("table.tsv").stream().map(Fixture::item).toList();
  }

  /** Every operation that it holds, by id. */
  List<String> operations() {
    return items().stream()
        .map(item -> item.key().partition())
        .filter(it -> it.startsWith(Operation.PARTITION_PREFIX))
        .map(it -> it.substring(Operation.PARTITION_PREFIX.length()))
        .toList();
  }

  List<String> lines(String file) {
    try {
      return Files.readAllLines(dir.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  JsonNode json(String file) {
    return Json.read(String.join("\n", lines(file)), JsonNode.class);
  }

  @Override
  public String toString() {
    return ROOT.relativize(dir).toString();
  }

  private static void loadBox(Estate estate, String name, JsonNode saved) {
    SimulatedBox box = SimulatedBox.load(estate.world, saved);
    estate.boxes.put(name, box);
    if (name.equals(Estate.EDGE)) {
      estate.whole.bundles().watch(box);
    } else {
      estate.whole.moves().watch(box);
    }
  }

  private void write(String file, JsonNode content) throws IOException {
    Files.writeString(dir.resolve(file), content.toPrettyString() + "\n");
  }

  private static String line(Item item) {
    return String.join(
        "\t",
        item.key().partition(),
        item.key().sort(),
        Long.toString(item.version()),
        Integer.toString(item.format()),
        item.writeId(),
        item.indexedAt() == null ? "-" : item.indexedAt().toString(),
        item.body());
  }

  private static Item item(String line) {
    String[] cells = line.split("\t", 7);
    return new Item(
        new Key(cells[0], cells[1]),
        Long.parseLong(cells[2]),
        Integer.parseInt(cells[3]),
        cells[4],
        cells[6],
        cells[5].equals("-") ? null : Instant.parse(cells[5]));
  }

  private static List<Path> folders(Path parent) {
    try (Stream<Path> children = Files.list(parent)) {
      return children.filter(Files::isDirectory).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
