package dev.baton.shared.attention;

import dev.baton.shared.engine.Commands;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Waiting;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What an operation of any kind can need a person for. */
public final class OperationConcerns {
  /** The reaper makes up for a lost hint or a killed worker within three minutes. */
  private static final Duration LATE = Duration.ofMinutes(5);

  private OperationConcerns() {}

  /** Its wait for a person, if it is in one. */
  public static List<Concern> waits(Run run) {
    Waiting waiting = run.position().waiting();
    if (waiting == null) {
      return List.of();
    }
    boolean approval = Commands.asksForApproval(run.id(), waiting);
    return List.of(
        Concern.of(
            approval ? Topic.OPERATION_APPROVAL : Topic.OPERATION_WAITING,
            run,
            "%s waits%s. %s"
                .formatted(Concern.title(run), approval ? " for approval" : "", waiting.reason()),
            waiting.next()));
  }

  static List<Concern> lateness(Run run, Instant now) {
    Instant due = run.turn().dueAt();
    if (now.isBefore(due.plus(LATE))) {
      return List.of();
    }
    String message =
        "%s is overdue: nothing has run its step %s, which was due at %s."
            .formatted(Concern.title(run), run.position().step(), Concern.time(due));
    return List.of(
        Concern.of(Topic.OPERATION_OVERDUE, run.id(), message, "baton doctor")
            .during(run)
            .begunAt(due));
  }
}
