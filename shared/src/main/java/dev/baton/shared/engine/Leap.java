package dev.baton.shared.engine;

import dev.baton.shared.Lists;
import dev.baton.shared.Platform;
import dev.baton.shared.plane.Floor;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Work;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.StoreException;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.util.function.UnaryOperator;

/**
 * Raises an item's numbers past whatever another copy of the table has issued. Twice does no harm.
 */
public final class Leap {
  private static final Cause HALTED =
      new Cause("halted", "The control plane was halted before this started; nothing changed.");

  private final Platform platform;
  private final Table table;
  private final Halt halt;
  private final Floor floor;

  public Leap(Platform platform, Halt halt) {
    this.platform = platform;
    this.table = new Table(platform);
    this.halt = halt;
    this.floor = new Floor(platform.now());
  }

  /** Leaves alone an item that has no such numbers. */
  public void raise(Item item) {
    Key key = item.key();
    if (key.partition().startsWith(Claim.PARTITION_PREFIX)) {
      rewrite(Claim.TYPE, key, this::raised);
    } else if (key.partition().startsWith(Admission.PARTITION)) {
      rewrite(Admission.TYPE, key, admission -> admission.leapt(floor.generation()));
    } else if (key.partition().startsWith(Operation.PARTITION_PREFIX) && item.indexedAt() != null) {
      Operation.find(table, key.partition().substring(Operation.PARTITION_PREFIX.length()))
          .filter(row -> row.value().stage() == Operation.Stage.PENDING)
          .ifPresent(row -> new Pins(table).refuseUnlessStarted(row, HALTED, platform.now()));
    }
  }

  /**
   * A task that awaits its report is withdrawn, so that its step posts it anew: under numbers that
   * the agent accepts, and with its uploads going to this plane's blob store.
   */
  private Claim raised(Claim claim) {
    Claim leapt =
        Standstill.parked(claim, halt, platform.now()).leapt(floor.generation(), floor.fence());
    return leapt.unfinished().map(run -> leapt.with(withoutOpenTasks(run))).orElse(leapt);
  }

  private static Run withoutOpenTasks(Run run) {
    Work work = run.work();
    return run.with(work.withTasks(Lists.without(work.tasks(), task -> task.answer() == null)));
  }

  private <T extends Stored> void rewrite(ItemType<T> type, Key key, UnaryOperator<T> change) {
    Row<T> row = table.find(type, key).orElseThrow();
    if (table.write(row, change.apply(row.value())).isEmpty()) {
      throw new StoreException("another writer is changing " + key);
    }
  }
}
