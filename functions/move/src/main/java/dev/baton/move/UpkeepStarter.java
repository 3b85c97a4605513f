package dev.baton.move;

import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.order.Launcher;
import dev.baton.move.contract.order.Rules;
import dev.baton.move.contract.order.Wish;
import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Instances;
import dev.baton.move.contract.record.Standing;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.box.Roster;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.state.Act;
import dev.baton.shared.table.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Starts an upkeep for an instance whose record is due. The record stays due until one has run. */
record UpkeepStarter(Platform platform, Roster roster) {
  void startIfDue(String name) {
    Instances instances = new Instances(new Table(platform));
    Standing now = instances.find(name).orElse(null);
    if (now == null || now.run().isPresent() || !isDue(now.record())) {
      return;
    }
    // The fence moves with each operation, so only repeats of one hint share a key.
    Wish wish =
        new Wish(
            Kinds.UPKEEP,
            name,
            Act.BATON,
            "upkeep/" + name + "/" + now.claim().fence(),
            Json.object());
    try {
      new Launcher(platform, roster)
          .launch(wish, () -> new Rules(platform, roster).upkeep(instances.get(name)));
    } catch (Refusal refusal) {
      platform.log().info("the upkeep of " + name + " waits: " + refusal.getMessage());
    }
  }

  private boolean isDue(Instance record) {
    return hasCome(record.dueAtIfFrozen())
        || (hasCome(record.dueAt())
            && new Admissions(platform).holding(record.identity().app()).isEmpty());
  }

  private boolean hasCome(@Nullable Instant due) {
    return due != null && !due.isAfter(platform.now());
  }
}
