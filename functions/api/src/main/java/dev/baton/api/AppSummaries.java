package dev.baton.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.state.Admission;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The part of an app's status that no kind owns: its freeze, and its operations in progress. */
final class AppSummaries {
  private static final int MAX_OPERATIONS = 200;

  private final Platform platform;
  private final Admissions admissions;
  private final Operations operations;

  AppSummaries(Platform platform) {
    this.platform = platform;
    this.admissions = new Admissions(platform);
    this.operations = new Operations(platform);
  }

  static Refusal unknown(String app) {
    return Refusal.unknown("unknown_app", "Baton knows no app " + app + ": see `baton status`");
  }

  /** Empty unless one is in force. */
  Optional<Admission.Freeze> freezeOfEveryApp() {
    return admissions.read(Admission.EVERY_APP).value().freezeAt(platform.now());
  }

  /** Its {@code freeze} is the app's own if it has one, and otherwise that of every app. */
  ObjectNode of(Admission admission, Optional<Admission.Freeze> ofEveryApp) {
    Optional<Admission.Freeze> freeze = admission.freezeAt(platform.now()).or(() -> ofEveryApp);
    ObjectNode summary =
        Json.object()
            .put("app", admission.name())
            .put("state", freeze.isEmpty() ? "open" : "frozen");
    freeze.ifPresent(it -> summary.set("freeze", Json.tree(it)));
    ofEveryApp.ifPresent(it -> summary.set("globalFreeze", Json.tree(it)));
    List<OperationView> running = new ArrayList<>();
    for (Admission each : admissions.under(admission)) {
      if (running.size() < MAX_OPERATIONS) {
        running.addAll(operations.inProgress(each));
      }
    }
    return summary.set("operations", Json.tree(running));
  }
}
