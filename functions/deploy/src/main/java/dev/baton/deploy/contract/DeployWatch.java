package dev.baton.deploy.contract;

import static java.util.stream.Collectors.joining;

import dev.baton.shared.Platform;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.Topic;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.RecordType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.util.ArrayList;
import java.util.List;

/** Machines that bill and belong to no release. */
public record DeployWatch(Platform platform) implements Watch {
  @Override
  public List<RecordType<?>> records() {
    return List.of(FlyApp.TYPE);
  }

  @Override
  public List<Concern> ofRecord(Row<Envelope> row) {
    String app = row.key().sort();
    FlyApp record = FlyApp.TYPE.open(row.value()).orElse(FlyApp.NEW);
    List<Concern> found = new ArrayList<>();
    if (!record.kept().isEmpty() && !isBeingDeployed(app)) {
      String message =
          "%s has machines of a failed deploy, which may be serving: %s."
              .formatted(app, String.join(", ", record.kept()));
      found.add(
          Concern.of(Topic.APP_LEFTOVERS, app + ":kept", message, "baton deploy --app " + app)
              .in(app));
    }
    if (!record.stubborn().isEmpty()) {
      String machines =
          record.stubborn().stream()
              .map(it -> it.id() + " (" + it.problem() + ")")
              .collect(joining(", "));
      String message =
          "%s has machines that Baton is still trying to remove: %s.".formatted(app, machines);
      found.add(Concern.of(Topic.APP_LEFTOVERS, app, message, "baton status " + app).in(app));
    }
    return found;
  }

  /** A deploy or a rollback decides about the machines that were kept. */
  private boolean isBeingDeployed(String app) {
    return Claim.read(new Table(platform), Kinds.resource(app))
        .value()
        .unfinished()
        .filter(run -> !run.kind().housekeeping())
        .isPresent();
  }
}
