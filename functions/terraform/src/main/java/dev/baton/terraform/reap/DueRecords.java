package dev.baton.terraform.reap;

import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.Retention;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.engine.Hint;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.order.Orders;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Litter;
import java.util.List;

/** Acts on the sweeper's word that a record is due. A record stays due until that has worked. */
public record DueRecords(Platform platform, Blobs blobs, Retention retention) {
  public DueRecords(Platform platform, Blobs blobs) {
    this(platform, blobs, Retention.DEFAULT);
  }

  public void attend(Hint.RecordDue hint) {
    if (hint.partition().equals(Deployments.PARTITION)) {
      expire(hint.name());
    } else if (hint.partition().equals(Litter.TYPE.partition())) {
      clear(hint.name());
    } else if (hint.partition().equals(Hint.RecordDue.OLD_STATES.partition())) {
      new OldStates(platform, blobs, retention).attend(hint);
    }
  }

  private void expire(String name) {
    if (new Deployments(platform).find(name).filter(this::isDue).isEmpty()) {
      return;
    }
    try {
      new Orders(platform).expire(name, Act.BATON, this::isDue);
    } catch (Refusal refusal) {
      // These can last for days. The run's status shows them, and a lock raises its own alarm.
      if (!List.of("frozen", "locked").contains(refusal.code())) {
        platform.log().info("the expiry of " + name + " waits: " + refusal.getMessage());
      }
    }
  }

  private void clear(String name) {
    Table table = new Table(platform);
    Row<Envelope> row = Litter.TYPE.read(table, name);
    Litter litter = Litter.TYPE.open(row.value()).filter(this::isDue).orElse(null);
    if (litter != null && litter.folder().deleteSome(blobs)) {
      table.write(row, Litter.TYPE.seal(row.value(), new Litter(litter.folder(), null)));
    }
  }

  private boolean isDue(Stored record) {
    return record.isDueBy(platform.now());
  }
}
