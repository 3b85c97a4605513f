package dev.baton.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.StatusText;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code baton unfreeze}. */
@Command(
    name = "unfreeze",
    description = "Lift the freeze of an app, or that of every app.",
    footer = "  baton unfreeze shop")
public final class UnfreezeCommand implements Callable<Integer> {
  private final Session session;

  @Mixin FreezeTarget target = new FreezeTarget();

  @Mixin DryRun dryRun = new DryRun();

  public UnfreezeCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    String path = target.path();
    if (dryRun.isGiven()) {
      JsonNode state = session.api().send(Call.get(path, "app"));
      String freeze = StatusText.freeze(state);
      String would =
          freeze.isEmpty()
              ? "Would do nothing: there is no freeze of " + target.name() + " to lift."
              : "Would unfreeze " + target.name() + ", frozen " + freeze;
      return DryRun.say(session, would + stillFrozen(state), "status", state);
    }
    JsonNode state = session.api().send(Call.delete(path, "app"));
    String done =
        target.isEveryApp()
            ? "The freeze of every app is lifted. An app's own freeze stays: see `baton status`."
            : target.app()
                + (state.has("globalFreeze") ? " now has no freeze of its own." : " is open.");
    session.output().result(state, done + stillFrozen(state));
    return Exit.DONE.code();
  }

  private String stillFrozen(JsonNode state) {
    return target.isEveryApp() || !state.has("globalFreeze")
        ? ""
        : "\nIt is still frozen, since every app is, %s\nLift that with `baton unfreeze --all`."
            .formatted(StatusText.globalFreeze(state));
  }
}
