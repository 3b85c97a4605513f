package dev.baton.capacity;

import dev.baton.capacity.contract.Kinds;
import dev.baton.capacity.contract.model.Closing;
import dev.baton.capacity.contract.record.Capacities;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.contract.record.Purchase;
import dev.baton.capacity.google.Budget;
import dev.baton.capacity.google.ComputeClient;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.capacity.google.GoogleException;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.engine.Timing;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Order;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Looks for a request that may reach Google after its operation has ended. */
record Lookout(Platform platform, GoogleAccess access) {
  /** Called when the reaper says that the record is due. It stays due until a look succeeds. */
  void attend(String name) {
    Table table = new Table(platform);
    Capacities records = new Capacities(table);
    Capacity record = records.find(name).orElse(null);
    if (record == null || !record.isDueBy(platform.now())) {
      return;
    }
    Purchase purchase = record.purchase();
    Instant asked = platform.now();
    Budget budget = new Budget(platform.clock(), asked.plus(Timing.STEP_BUDGET));
    try {
      boolean turnedUp =
          new ComputeClient(access, budget)
              .request(purchase.place(), name)
              .filter(it -> it.marker().isOf(purchase) && record.contradictedBy(it.sighting()))
              .isPresent();
      if (turnedUp) {
        cleanUp(table, purchase);
      } else {
        records.looked(record, asked);
      }
    } catch (GoogleException e) {
      platform.log().failure("looking out for " + name, e);
      records.lookAgain(record, platform.now().plus(Duration.ofMinutes(1)));
    }
  }

  /** It completes a cancel that was asked for earlier, so a freeze does not stop it. */
  private void cleanUp(Table table, Purchase purchase) {
    String resource = Kinds.resource(purchase.name());
    // No user's key has a tab in it, and the claim's version differs for each clean-up.
    String key = "cleanup\t" + resource + "\t" + Claim.read(table, resource).version();
    Order order =
        new Order(
                Kinds.CLEANUP,
                purchase.app(),
                resource,
                Act.BATON,
                key,
                key,
                Json.tree(Closing.CANCEL),
                List.of())
            .with(Order.Trait.IGNORES_FREEZE);
    try {
      new Starter(platform).start(order, () -> {});
    } catch (Refusal refusal) {
      platform.log().info("no clean-up of " + resource + " for now: " + refusal.code());
    }
  }
}
