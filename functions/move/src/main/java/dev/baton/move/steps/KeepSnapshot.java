package dev.baton.move.steps;

import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Snapshot;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.util.Optional;

/** Makes a capture the latest snapshot, and drops those that are past keeping. */
final class KeepSnapshot implements Step<Moving> {
  @Override
  public String name() {
    return "keep";
  }

  @Override
  public Decision run(Moving op) {
    Optional<Snapshot> taken = op.get(Fact.TAKEN);
    Instance record = op.change(it -> op.pruned(taken.map(it::with).orElse(it)));
    if (taken.filter(it -> !record.snapshots().contains(it)).isPresent()) {
      op.trouble("stale", "the snapshot is not of the record's generation, and was not kept");
    }
    return Decision.nothingToDo();
  }
}
