package dev.baton.simulator.plane;

import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.export.ExportFile;
import dev.baton.export.Exporter;
import dev.baton.export.Importer;
import dev.baton.export.Plane;
import dev.baton.export.Remote;
import dev.baton.export.Summary;
import dev.baton.shared.Hashes;
import dev.baton.shared.plane.Cargo;
import dev.baton.shared.plane.CarriedItem;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Api;
import dev.baton.simulator.MemoryBlobs;
import dev.baton.simulator.World;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** An administrator's terminal: the production client, on one world's API and blob store. */
final class Console implements Remote, AutoCloseable {
  final World world;
  String token = Api.TOKEN;

  /** Called after each request and transfer, with its name. It may throw, as a kill would. */
  Consumer<String> after = what -> {};

  /** A longer wait spares the requests that would only ask again. */
  Duration leastPause = Duration.ZERO;

  /** This many of the next downloads break off after a few bytes. */
  int failingDownloads;

  /** A refusal by the API. */
  static final class Refused extends RuntimeException {
    Refused(Api.Reply reply) {
      super(reply.code() + ": " + reply.message());
    }
  }

  static final class Killed extends RuntimeException {}

  Console(World world) {
    this.world = world;
  }

  /** A plane with no provider, whose functions drop every hint. */
  static Console bare(long seed) {
    List<String> queues = List.of("deploy", "bundle", "move", "terraform", "capacity");
    World world = new World(seed, queues, store -> store);
    queues.forEach(queue -> world.plug(queue, (event, context) -> new SQSBatchResponse(List.of())));
    Console console = new Console(world);
    console.leastPause = Duration.ofSeconds(46);
    return console;
  }

  Summary export(Path file) {
    return new Exporter(this, file).run();
  }

  Importer.Result load(Path file) {
    try (ExportFile export = ExportFile.open(file)) {
      Importer importer = new Importer(this, export, false);
      return importer.run(importer.check());
    }
  }

  void resume() {
    new Plane(this).resume(false, false);
  }

  String state() {
    return world.api().get("/v1/plane").body().path("state").asText();
  }

  /** Kills the client after its nth call from now. */
  void killAfter(int nth) {
    AtomicInteger left = new AtomicInteger(nth);
    after =
        what -> {
          if (left.decrementAndGet() == 0) {
            throw new Killed();
          }
        };
  }

  /** Runs a command again for as long as it is killed, and returns how often that was. */
  static int persist(Runnable command) {
    for (int kills = 0; ; kills++) {
      try {
        command.run();
        return kills;
      } catch (Killed again) {
        assertThat(kills).isLessThan(1000);
      }
    }
  }

  /** All that an export carries but the audit log, which each plane adds to. */
  Map<String, String> cargo() {
    Map<String, String> all = new TreeMap<>();
    for (Item item : world.store().items()) {
      if (Cargo.holds(item.key()) && !Cargo.isAudit(item.key())) {
        all.put("item " + item.key(), CarriedItem.of(item).checksum());
      }
    }
    for (String name : world.secrets().list("")) {
      if (!name.matches("(fly|google)/.*")) {
        all.put("secret " + name, Hashes.sha256(world.secrets().get(name).orElseThrow()));
      }
    }
    for (String key : world.blobs().keys()) {
      all.put("blob " + key, Hashes.sha256(world.blobs().get(key).orElseThrow()));
    }
    return all;
  }

  @Override
  public JsonNode call(String method, String path, JsonNode body, String expected) {
    List<Api.Reply> replies = new ArrayList<>();
    Map<String, String> headers = Map.of("authorization", "Bearer " + token);
    String text = body == null ? "" : body.toString();
    world.api().persist(path, () -> world.api().call(method, path, headers, text), replies::add);
    world.runUntil("an answer to " + path, () -> !replies.isEmpty());
    Api.Reply reply = replies.get(0);
    if (reply.status() != 200) {
      throw new Refused(reply);
    }
    assertThat(reply.body().has(expected)).isTrue();
    after.accept(method + " " + path);
    return reply.body();
  }

  @Override
  public void download(URI url, OutputStream to) throws IOException {
    if (failingDownloads > 0) {
      failingDownloads--;
      to.write(new byte[] {1, 2});
      throw new IOException("cut off");
    }
    to.write(world.blobs().get(MemoryBlobs.keyOf(url)).orElseThrow(() -> new IOException("404")));
    after.accept("download");
  }

  @Override
  public void upload(URI url, long bytes, InputStream from) throws IOException {
    byte[] content = from.readAllBytes();
    assertThat(content).hasSize((int) bytes);
    world.blobs().put(MemoryBlobs.keyOf(url), content);
    after.accept("upload");
  }

  @Override
  public void pause(Duration duration) {
    world.runFor(Collections.max(List.of(duration, leastPause)));
  }

  @Override
  public void close() {
    world.close();
  }

  @Override
  public void say(String progress) {
    world.trace().add("client", progress);
  }
}
