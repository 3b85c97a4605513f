package dev.baton.move.steps;

import dev.baton.move.contract.task.Result;
import dev.baton.shared.Durations;
import dev.baton.shared.Names;
import dev.baton.shared.box.Errand;
import dev.baton.shared.box.Member;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Signal;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.shared.step.Tasks;
import java.time.Duration;
import java.util.Optional;

/** A step that gives one box one task, and decides from its result. */
abstract class BoxStep implements Step<Moving> {
  /** Longer than any health check or stop. A transfer that gets on renews it. */
  static final Duration PATIENCE = Duration.ofMinutes(15);

  private static final int MAX_MESSAGE = 500;

  abstract Member member(Moving op);

  abstract Tasks.Request request(Moving op);

  abstract Decision done(Moving op, Errand.Done<Result> done);

  /** Whether this step has nothing to do in this operation. */
  boolean skips(Moving op) {
    return false;
  }

  /** The agent tried, and says why it could not. */
  Decision failed(Moving op, String code, String why) {
    return lost(op, code, why);
  }

  /** No result will come. */
  Decision lost(Moving op, String code, String why) {
    return Decision.fail(code, Words.sentence(why));
  }

  /** Silent is not off: the task stands, and the operation goes on when the agent is back. */
  Decision stalled(Moving op, String why) {
    if (!op.mayWait()) {
      return lost(op, "box_unavailable", why);
    }
    String box = member(op).box();
    String abort =
        op.phase() == Phase.FORWARD
            ? " To give up, use `baton op abort " + op.step.operationId() + "`."
            : "";
    String reason =
        "%s This goes on by itself once its agent reports.%s If the box is off for good, use `baton box fence %s --reason TEXT`."
            .formatted(Words.sentence(why), abort, box);
    return Decision.waitForPerson(
        reason, "baton box show " + box, op.pauseEnds().map(end -> end.plusMillis(1)).orElse(null));
  }

  @Override
  public Decision run(Moving op) {
    if (skips(op)) {
      return Decision.nothingToDo();
    }
    Errand<Result> errand = op.ask(name(), member(op), () -> request(op));
    if (errand instanceof Errand.Done<Result> done) {
      done.result().warnings().forEach(op.step::warn);
      Result.Failure failure = done.result().failure();
      return failure == null
          ? done(op, done)
          : failed(op, code(failure), describe(member(op), failure));
    }
    if (op.mustConvert()) {
      return AwaitConsent.ENTER;
    }
    return op.overrun().orElseGet(() -> unfinished(op, errand));
  }

  private Decision unfinished(Moving op, Errand<Result> errand) {
    if (errand instanceof Errand.Lost<Result> lost) {
      return lost(op, "box_unavailable", lost.why());
    }
    if (errand instanceof Errand.Silent<Result> silent) {
      return stalled(op, silent.why());
    }
    if (op.step.signalled(Signal.Type.YIELD)) {
      return lost(
          op, "made_way", "the operation made way before " + member(op).box() + " had reported");
    }
    Decision.CheckAgain again = ((Errand.Pending<Result>) errand).again();
    Duration after =
        op.pauseEnds()
            .map(end -> Duration.between(op.step.now(), end).plusMillis(1))
            .filter(left -> !left.isNegative())
            .map(left -> Durations.min(left, again.after()))
            .orElse(again.after());
    return new Decision.CheckAgain(after, again.note(), again.progressed());
  }

  @Override
  public Duration patience(Moving op) {
    return PATIENCE;
  }

  @Override
  public Optional<Decision> overdue(Moving op, String problem) {
    return Optional.of(
        stalled(op, "the task on " + member(op).box() + " has got no further (" + problem + ")"));
  }

  static String describe(Member member, Result.Failure failure) {
    return "the box "
        + member.box()
        + " reports: "
        + Names.oneLine(String.valueOf(failure.message()), MAX_MESSAGE);
  }

  private static String code(Result.Failure failure) {
    return Optional.ofNullable(failure.code())
        .filter(it -> it.matches("[a-z_]{1,40}"))
        .orElse("task_failed");
  }
}
