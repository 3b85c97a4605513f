package dev.baton.deploy;

import dev.baton.deploy.contract.FlyApp;
import dev.baton.deploy.contract.Kinds;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Order;
import dev.baton.shared.table.Table;
import java.util.List;

/** Starts a clean-up when the reaper says that an app's record is due. */
final class CleanupStarter {
  private final Platform platform;
  private final Table table;

  CleanupStarter(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  /** If the app is busy or frozen, its record stays due and the next sweep asks again. */
  void startIfDue(String app) {
    String resource = Kinds.resource(app);
    // No user's key has a tab in it, and the claim's version differs for each clean-up.
    String key = "cleanup\t" + app + "\t" + Claim.read(table, resource).version();
    Order order =
        new Order(Kinds.CLEANUP, app, resource, Act.BATON, key, key, Json.object(), List.of());
    try {
      requireDue(app);
      new Starter(platform).start(order, () -> requireDue(app));
    } catch (Refusal refusal) {
      platform.log().info("no clean-up of " + app + " for now: " + refusal.code());
    }
  }

  private void requireDue(String app) {
    if (!FlyApp.read(table, app).isDueBy(platform.now())) {
      throw Refusal.conflict("not_due", app + " has nothing to clean up yet");
    }
  }
}
