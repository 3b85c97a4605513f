package dev.baton.shared.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Effect;
import dev.baton.shared.state.Outcome;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Position;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Signal;
import dev.baton.shared.state.Waiting;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a claim changes when a worker takes its lease and when that worker decides. Pure. */
final class Transitions {
  private final Workflow<?> workflow;
  private final Instant now;

  Transitions(Workflow<?> workflow, Instant now) {
    this.workflow = workflow;
    this.now = now;
  }

  /** Takes the lease of a claim whose outbox has been flushed. */
  Claim lease(Claim claim, String worker) {
    Claim fenced = claim.withNextFence();
    Run before = requireNonNull(claim.run());
    Run run =
        before
            .with(before.outbox().emptied())
            .with(before.turn().leasedTo(worker, fenced.fence(), now.plus(Timing.WORKER_LEASE)));
    if (run.position().step().equals(Position.FIRST_STEP)) {
      run = run.with(run.position().enter(Phase.FORWARD, workflow.steps().get(0).name()));
    }
    if (before.turn().parkedBy().isPresent()) {
      run = run.tell(now, "Resumed with the control plane");
    } else if (before.turn().worker() != null) {
      run = run.with(run.outbox().retried()).tell(now, "Resumed after a worker stopped half-way");
    }
    return fenced.with(run);
  }

  /** The failure that an abort stands for, if one is in force. */
  static Optional<Decision> abort(Run run) {
    return run.signal(Signal.Type.ABORT)
        .filter(unused -> run.position().phase() == Phase.FORWARD)
        .map(signal -> new Decision.Fail(Cause.abortedBy(signal.by())));
  }

  /** Gives the lease back with a decision. An abort that is in the claim overrules it. */
  Claim decide(Claim claim, Attempt attempt) {
    Run run = requireNonNull(claim.run());
    Decision decision = abort(run).orElse(attempt.decision());
    Position position = run.position();
    if (decision instanceof Decision.Advance advance) {
      String to = requireNonNullElseGet(advance.to(), () -> workflow.stepAfter(position.step()));
      Run told = advance.note() == null ? run : run.tell(now, advance.note());
      return claim.with(leave(told, position.enter(position.phase(), to)));
    }
    if (decision instanceof Decision.Commit commit) {
      Position next = position.enter(Phase.COMMITTED, workflow.stepAfter(position.step()));
      return claim
          .committedBy(run.id(), commit.standing())
          .with(leave(run.tell(now, commit.note()), next));
    }
    if (decision instanceof Decision.Raise raise) {
      Position next = position.enter(position.phase(), workflow.stepAfter(position.step()));
      return claim.raised(raise.atLeast()).with(leave(run.tell(now, raise.note()), next));
    }
    if (decision instanceof Decision.CheckAgain again) {
      return claim.with(checkAgain(run, again, attempt));
    }
    if (decision instanceof Decision.WaitForPerson wait) {
      Run waiting = waitFor(run, wait.waiting());
      Instant until = wait.until();
      boolean sooner = until != null && until.isBefore(waiting.turn().dueAt());
      return claim.with(sooner ? waiting.with(run.turn().next(requireNonNull(until))) : waiting);
    }
    if (decision instanceof Decision.Fail fail) {
      return claim.with(fail(run, fail.cause(), fail.result()));
    }
    return claim.with(finish(run, (Decision.Finish) decision));
  }

  private Run checkAgain(Run run, Decision.CheckAgain again, Attempt attempt) {
    Position position = run.position();
    Duration cost = attempt.excused() ? Duration.ZERO : attempt.took().plus(again.after());
    Duration spent = again.progressed() ? Duration.ZERO : position.spent().plus(cost);
    Position next =
        position.stay(spent, attempt.failed() ? position.failures() + 1 : 0, again.note());
    Run counted = attempt.failed() ? run.with(run.outbox().retried()) : run;
    Run told = again.note().equals(position.note()) ? counted : counted.tell(now, again.note());
    return at(told, next, again.after());
  }

  private Run waitFor(Run run, Waiting waiting) {
    boolean known = waiting.equals(run.position().waiting());
    Run told = known ? run : run.tell(now, "Waiting for a person: " + waiting.reason());
    // A signal that came while the step ran has not been looked at yet.
    Duration delay = hasUnreadWord(run) && !known ? Duration.ZERO : Timing.WAIT_RECHECK;
    return at(told, run.position().waitFor(waiting), delay);
  }

  private static boolean hasUnreadWord(Run run) {
    return run.signals().stream().anyMatch(signal -> signal.effect() != null);
  }

  private Run fail(Run run, Cause cause, @Nullable JsonNode result) {
    if (run.position().phase() != Phase.FORWARD || workflow.undo().isEmpty()) {
      return end(run, cause, cause.message(), result);
    }
    Position undo = run.position().undo(workflow.undo().get(0).name(), cause);
    return leave(run.tell(now, cause.message()), undo);
  }

  private Run finish(Run run, Decision.Finish finish) {
    Cause cause = run.position().cause();
    Cause error =
        cause == null ? null : new Cause(cause.code(), cause.message() + " " + finish.summary());
    return end(run, error, finish.summary(), finish.result());
  }

  private Run end(Run run, @Nullable Cause error, String summary, @Nullable JsonNode result) {
    List<String> warnings = new ArrayList<>(run.work().warnings());
    for (Effect effect : run.work().effects()) {
      if (run.signals().stream().noneMatch(signal -> effect.id().equals(signal.effect()))) {
        return waitFor(run, unsettled(run.id(), effect));
      }
      warnings.add("What was said of " + effect.id() + " could not be checked.");
    }
    Outcome outcome = new Outcome(run.position().step(), now, error, warnings, result);
    return leave(run.tell(now, summary).with(outcome), run.position());
  }

  private static Waiting unsettled(String operation, Effect effect) {
    return new Waiting(
        "It is not known whether " + effect.id() + " took effect.",
        effect.record() == null
            ? Commands.resolve(operation, effect.id())
            : Commands.retry(operation));
  }

  /** Leaving a step withdraws its tasks. */
  private Run leave(Run run, Position next) {
    Run left = run.with(run.outbox().left(run.position(), next, now));
    return at(left.with(run.work().withTasks(List.of())), next, Duration.ZERO);
  }

  private Run at(Run run, Position position, Duration delay) {
    return run.with(position).with(run.turn().next(now.plus(delay)));
  }
}
