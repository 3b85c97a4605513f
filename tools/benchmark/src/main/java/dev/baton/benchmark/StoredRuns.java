package dev.baton.benchmark;

import dev.baton.local.store.SqliteStore;
import dev.baton.shared.Hashes;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.Sweeper;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.model.Inputs;
import dev.baton.terraform.contract.model.Recipe;
import dev.baton.terraform.contract.model.State;
import dev.baton.terraform.contract.model.StateFacts;
import dev.baton.terraform.contract.model.Upload;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Expiry;
import dev.baton.terraform.contract.record.Folder;
import dev.baton.terraform.contract.record.Status;
import dev.baton.terraform.contract.record.Version;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A SQLite table of runs. All have an expiry, so all are in the index of due times. */
final class StoredRuns implements AutoCloseable {
  private static final int SWEEPS = 501;

  private final Path directory = Files.createTempDirectory("baton-benchmark");
  private final SqliteStore store = SqliteStore.open(directory.resolve("baton.db"));
  private final AtomicInteger woken = new AtomicInteger();
  private final Platform platform =
      new Platform(
          store,
          Map.of(Kinds.QUEUE, (body, delay) -> woken.incrementAndGet()),
          InstantSource.system(),
          new SplittableRandom(1),
          new Complaints());
  private final int due;

  /** One sweep: the items that the index gave it, and its median time. */
  record Cost(int visited, double millis) {}

  StoredRuns(int stored, int due) throws IOException {
    this.due = due;
    Table table = new Table(platform);
    for (int index = 0; index < stored; index++) {
      Instant expiry = platform.now().plus(Duration.ofDays(index < due ? -1 : 1));
      Row<Envelope> row = Deployment.TYPE.read(table, "run-" + index);
      table.write(row, Deployment.TYPE.seal(row.value(), run("run-" + index, expiry)));
    }
  }

  /** Nothing works the queue, so every sweep finds the same. */
  Cost sweep() {
    return Stream.generate(this::once)
        .limit(SWEEPS)
        .sorted(Comparator.comparingDouble(Cost::millis))
        .toList()
        .get(SWEEPS / 2);
  }

  private Cost once() {
    woken.set(0);
    long began = System.nanoTime();
    Sweeper.Report report = new Sweeper(platform).sweep(Duration.ZERO, () -> true);
    Cost cost = new Cost(report.visited(), (System.nanoTime() - began) / 1e6);
    if (woken.get() != due) {
      throw new IllegalStateException("a sweep woke " + woken + " of " + due + " runs");
    }
    return cost;
  }

  private Deployment run(String name, Instant expiry) {
    String id = "op-" + platform.newId();
    Upload file = new Upload(Hashes.sha256(name), 1, List.of(Hashes.sha256(name)));
    List<String> none = List.of();
    Inputs inputs = new Inputs(none, none, none, none, none);
    Folder folder = Folder.of(id, id);
    State state = new State(file, new StateFacts(4, name, BigInteger.ONE, 1, 0));
    return new Deployment(
        new Deployment.Identity(name, "default", id, null, null, platform.now(), null),
        Status.READY,
        new Deployment.Kit(folder, new Recipe(file, ".", name, file, inputs, Map.of(), none, null)),
        new Version(1, folder, state, platform.now(), "admin"),
        Expiry.of(expiry),
        null,
        null);
  }

  @Override
  public void close() throws IOException {
    store.close();
    Scratch.delete(directory);
  }
}
