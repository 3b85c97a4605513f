package dev.baton.terraform.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.Observations;
import dev.baton.shared.engine.Operations;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.port.Launcher;
import java.util.Locale;

/** Looks at an operation's runner, for {@code op explain}. */
public record RunObserver(Platform platform, Launcher launcher) {
  public void look(String operation) {
    if (new Operations(platform).find(operation).isPresent()) {
      new Observations(platform).record(operation, () -> seen(operation));
    }
  }

  private JsonNode seen(String operation) {
    ObjectNode seen = Json.object();
    new Operations(platform)
        .find(operation)
        .flatMap(Operations.Snapshot::run)
        .filter(run -> !run.kind().equals(Kinds.REAP))
        .map(run -> run.work().checkpoint())
        .map(tree -> Json.read(tree, Notes.class).watch())
        .map(watch -> watch.job().id())
        .ifPresent(
            job ->
                seen.putObject("runner")
                    .put("job", job)
                    .put("state", launcher.look(job).presence().name().toLowerCase(Locale.ROOT)));
    return seen;
  }
}
