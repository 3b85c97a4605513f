package dev.baton.shared.engine;

import dev.baton.shared.Platform;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * Finds what is due and wakes it. It reads the index, never the table, and runs no step, so it
 * needs no provider's credentials. With only the sweeper and no other message, every operation
 * ends.
 */
public final class Sweeper {
  /** The sweeper reads only a record's envelope, which is the same in every format. */
  private static final ItemType<Envelope> ANY_RECORD = Envelope.type(Integer.MAX_VALUE);

  private static final Cause ABANDONED =
      new Cause("abandoned", "The request stopped half-way and never started; nothing changed.");

  private final Platform platform;
  private final Table table;

  /**
   * What one sweep did.
   *
   * @param complete false if it ran out of time
   */
  public record Report(int visited, int failed, boolean complete) {}

  public Sweeper(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  /**
   * Sweeps once.
   *
   * @param lookAhead also wakes operations due within this time, for when their hints are known
   *     lost
   */
  public Report sweep(Duration lookAhead, BooleanSupplier hasTime) {
    Instant horizon = platform.now().plus(lookAhead);
    AtomicInteger visited = new AtomicInteger();
    AtomicInteger failed = new AtomicInteger();
    platform
        .store()
        .visitDue(
            horizon,
            key -> {
              visited.incrementAndGet();
              try {
                visit(key, horizon);
              } catch (RuntimeException e) {
                failed.incrementAndGet();
                platform.log().failure("sweeping " + key, e);
              }
              return hasTime.getAsBoolean();
            });
    return new Report(visited.get(), failed.get(), hasTime.getAsBoolean());
  }

  private void visit(Key key, Instant horizon) {
    String partition = key.partition();
    if (partition.startsWith(Claim.PARTITION_PREFIX)) {
      due(Claim.TYPE, key, horizon).map(row -> row.value().run()).ifPresent(this::wake);
    } else if (partition.startsWith(Operation.PARTITION_PREFIX)) {
      Operation.find(table, partition.substring(Operation.PARTITION_PREFIX.length()))
          .filter(row -> row.value().isDueBy(platform.now()))
          .ifPresent(row -> new Pins(table).refuseUnlessStarted(row, ABANDONED, platform.now()));
    } else if (partition.startsWith(Admission.PARTITION)) {
      new Admissions(platform).drain(key.sort());
    } else if (partition.startsWith(Envelope.PARTITION_PREFIX)) {
      String hint = new Hint.RecordDue(partition, key.sort()).encode();
      due(ANY_RECORD, key, platform.now())
          .map(row -> row.value().queue())
          .ifPresent(queue -> platform.queue(queue).send(hint, Duration.ZERO));
    }
  }

  private void wake(Run run) {
    platform
        .log()
        .event("waking", () -> Map.of("operation", run.id(), "resource", run.pin().resource()));
    new Waker(platform).send(run, Duration.ZERO);
  }

  private <T extends Stored> Optional<Row<T>> due(ItemType<T> type, Key key, Instant by) {
    return table.find(type, key).filter(row -> row.value().isDueBy(by));
  }
}
