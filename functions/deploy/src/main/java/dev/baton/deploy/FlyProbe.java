package dev.baton.deploy;

import dev.baton.deploy.contract.FlyApp;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.deploy.fly.FlyClient;
import dev.baton.deploy.fly.FlyException;
import dev.baton.deploy.fly.NotYet;
import dev.baton.deploy.fly.Pacer;
import dev.baton.shared.Check;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.Timing;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** Tries the stored token at Fly, with reads alone. */
record FlyProbe(Platform platform, FlyAccess access) {
  /** A token may be good for one app and not for the next. */
  private static final int APPS = 10;

  private static final String FIX =
      "Run `fly tokens create org | baton credential set fly --stdin`.";

  Check check(String name) {
    Instant deadline = platform.now().plus(Timing.STEP_BUDGET.dividedBy(2));
    List<String> apps = deployedApps();
    access.secrets().forget(FlyAccess.TOKEN);
    if (access.secrets().get(FlyAccess.TOKEN).isEmpty()) {
      return apps.isEmpty()
          ? Check.skipped(name, "not in use; to deploy, see `baton credential set --help`")
          : Check.broken(name, "no token is stored, and Baton runs " + Check.some(apps), FIX);
    }
    List<String> tried = new ArrayList<>();
    List<String> gone = new ArrayList<>();
    try {
      if (apps.isEmpty()) {
        client("", deadline).tryToken();
        return Check.ok(name, "the token is accepted");
      }
      for (String app : apps) {
        tried.add(app);
        if (!exists(app, deadline)) {
          gone.add(app);
        }
      }
    } catch (FlyException | NotYet e) {
      return failed(name, e, tried);
    }
    return gone.isEmpty()
        ? Check.ok(name, "the token reads the machines of " + Check.some(apps))
        : Check.warning(
            name,
            "Fly shows this token no app " + Check.some(gone),
            "Unless the app was deleted, the token is for another organisation. " + FIX);
  }

  private static Check failed(String name, RuntimeException failure, List<String> tried) {
    String app = tried.isEmpty() ? "" : " (app " + tried.get(tried.size() - 1) + ")";
    if (failure instanceof FlyException fly && (fly.status() == 401 || fly.status() == 403)) {
      return Check.broken(name, "the token is refused" + app + ": " + fly.getMessage(), FIX);
    }
    String why = failure instanceof FlyException fly ? fly.getMessage() : "Fly was too slow";
    return Check.warning(
        name,
        "the token could not be tried" + app + ": " + why,
        "See Fly's status page, and run `baton doctor` again.");
  }

  private boolean exists(String app, Instant deadline) {
    try {
      client(app, deadline).list();
      return true;
    } catch (FlyException e) {
      if (e.status() != 404) {
        throw e;
      }
      return false;
    }
  }

  private List<String> deployedApps() {
    return FlyApp.TYPE.rows(new Table(platform), Store.Order.ASCENDING, null, 100).items().stream()
        .filter(row -> FlyApp.TYPE.open(row.value()).map(FlyApp::release).isPresent())
        .map(row -> row.key().sort())
        .limit(APPS)
        .toList();
  }

  private FlyClient client(String app, Instant deadline) {
    return new FlyClient(access, app, new Pacer(new HashMap<>()), platform.clock(), deadline);
  }
}
