package dev.baton.api;

import dev.baton.shared.engine.Commands;
import dev.baton.shared.http.Consequences;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Position;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Signal;
import dev.baton.shared.state.Waiting;
import java.util.ArrayList;
import java.util.List;

/**
 * A word that an operation would take now.
 *
 * @param action the last segment of the route that gives it
 */
record Action(String action, String consequence) {
  /** Those that the operation's state allows, whoever asks. */
  static List<Action> openTo(Run run, Consequences told) {
    List<Action> open = new ArrayList<>();
    Position position = run.position();
    Waiting waiting = position.waiting();
    if (run.outcome() != null) {
      return open;
    }
    if (Commands.asksForApproval(run.id(), waiting)) {
      open.add(new Action("approve", told.approval()));
    }
    if (waiting != null && mayGetFurther(run, waiting, told)) {
      open.add(new Action("retry", ofRetry(position.step())));
    }
    if (position.phase() == Phase.FORWARD && run.signal(Signal.Type.ABORT).isEmpty()) {
      open.add(new Action("abort", told.abort()));
    }
    return open;
  }

  /** Trying again brings no approval, but a wait may name both. */
  private static boolean mayGetFurther(Run run, Waiting waiting, Consequences told) {
    return waiting.reason().contains(Commands.retry(run.id()))
        || (told.retryHelps() && !Commands.asksForApproval(run.id(), waiting));
  }

  private static String ofRetry(String step) {
    return "The step %s is tried again now, with its patience renewed.".formatted(step)
        + " If the cause is still there, the operation waits again.";
  }
}
