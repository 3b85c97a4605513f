package dev.baton.api;

import dev.baton.shared.engine.Commands;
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
  static List<Action> openTo(Run run) {
    List<Action> open = new ArrayList<>();
    Position position = run.position();
    Waiting waiting = position.waiting();
    if (run.outcome() != null) {
      return open;
    }
    String kind = run.kind().name();
    if (Commands.asksForApproval(run.id(), waiting)) {
      open.add(new Action("approve", ofApproval(kind)));
    }
    if (waiting != null && mayGetFurther(run, waiting)) {
      open.add(new Action("retry", ofRetry(position.step())));
    }
    if (position.phase() == Phase.FORWARD && run.signal(Signal.Type.ABORT).isEmpty()) {
      open.add(new Action("abort", ofAbort(kind)));
    }
    return open;
  }

  /** Trying again brings neither an approval nor the end of somebody's lock. */
  private static boolean mayGetFurther(Run run, Waiting waiting) {
    return waiting.reason().contains(Commands.retry(run.id()))
        || !(Commands.asksForApproval(run.id(), waiting)
            || run.kind().name().equals("run-lock"));
  }

  private static String ofApproval(String kind) {
    return switch (kind) {
      case "deploy", "rollback" ->
          "The new machines get traffic, and the old ones are then taken out of service. A machine"
              + " with a volume is restarted in place instead, and cannot answer while it boots."
              + " Once it has committed, the way back is a rollback.";
      case "run-down" ->
          "The state is deleted. If its objects do exist, they go on billing, and Baton can no"
              + " longer destroy them.";
      default ->
          "Baton takes its copy of the state for the only one, and destroys the run when it"
              + " expires. A folder that still has the state must not use it again.";
    };
  }

  private static String ofRetry(String step) {
    return "The step %s is tried again now, with its patience renewed.".formatted(step)
        + " If the cause is still there, the operation waits again.";
  }

  private static String ofAbort(String kind) {
    return switch (kind) {
      case "deploy", "rollback" ->
          "It is undone: the new machines are taken out of service, unless they have traffic and"
              + " the old ones cannot serve, in which case both are kept. What a release command"
              + " has done stays done, as does what was written to a volume.";
      case "move" ->
          "The move is undone: the instance goes on at the box where it was, and the copy at the"
              + " target is dropped.";
      case "failover" -> "The failover stops. The instance stays down until it is failed over.";
      case "drain" -> "No more instances are moved. Those that have moved stay where they are.";
      case "bundle-apply", "bundle-retire" ->
          "It stops, and removes nothing. What it has already made or changed on the box stays.";
      case "run-down" ->
          "Terraform is stopped. What it has destroyed is gone, and the rest goes on billing.";
      case "run-lock" ->
          "The lock is broken. A Terraform that is still at work can no longer save its state.";
      case "capacity-request" ->
          "The request is cancelled, and loses its place in Google's queue. If Google grants it"
              + " first, the VMs bill until they are released.";
      default -> "It stops short of its commit point, and takes back what can be taken back.";
    };
  }
}
