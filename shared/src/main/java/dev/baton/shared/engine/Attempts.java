package dev.baton.shared.engine;

import dev.baton.shared.Durations;
import dev.baton.shared.Platform;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.Unreadable;
import dev.baton.shared.queue.QueueException;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Run;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.shared.step.Workflow;
import dev.baton.shared.store.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Runs a step once, and turns its failures and its overdue waits into decisions. */
final class Attempts {
  private static final Duration FIRST_BACK_OFF = Duration.ofMillis(500);
  private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(15);

  /** A step that outlives this many workers in a row is probably what kills them. */
  private static final int MAX_TAKEOVERS = 25;

  /** About an hour of failures in a row. What lasts longer is no outage, but a lost permission. */
  private static final int MAX_EXCUSED = 300;

  private final Platform platform;

  Attempts(Platform platform) {
    this.platform = platform;
  }

  <C> Attempt run(Workflow<C> workflow, Run run, Shift shift) {
    Instant began = platform.now();
    Optional<Decision> abort = Transitions.abort(run);
    if (abort.isPresent()) {
      return new Attempt(abort.get(), Duration.ZERO, false);
    }
    if (run.turn().takeovers() >= MAX_TAKEOVERS) {
      return new Attempt(giveUp(run, "its worker keeps stopping"), Duration.ZERO, true);
    }
    Step<C> step = workflow.step(run.position().step());
    C context = workflow.open().apply(shift);
    Decision decision;
    boolean failed = false;
    try {
      shift.records().fenceOffLostWrites();
      decision = step.run(context);
    } catch (Superseded e) {
      throw e;
    } catch (RuntimeException e) {
      platform.log().failure(run.id() + " " + step.name(), e);
      decision = backOff(run.position().failures(), e);
      boolean ours = e instanceof StoreException || e instanceof QueueException;
      if (ours && run.position().failures() < MAX_EXCUSED) {
        return new Attempt(decision, Duration.ZERO, true, true);
      }
      failed = true;
    }
    Duration took = Duration.between(began, platform.now());
    if (decision instanceof Decision.CheckAgain again
        && !again.progressed()
        && run.position().spent().compareTo(step.patience(context)) >= 0) {
      decision = step.overdue(context, again.note()).orElseGet(() -> giveUp(run, again.note()));
    }
    return new Attempt(decision, took, failed);
  }

  private Decision backOff(int failures, RuntimeException failure) {
    long ceiling = Durations.doubled(FIRST_BACK_OFF, failures, LONGEST_BACK_OFF).toMillis();
    Duration jittered = Duration.ofMillis(platform.random().nextLong(ceiling / 2, ceiling + 1));
    if (failure instanceof TransientFailure known) {
      Duration wait = Durations.clamp(known.retryAfter(), jittered, LONGEST_BACK_OFF);
      return Decision.checkAgain(wait, known.getMessage());
    }
    return Decision.checkAgain(
        jittered,
        failure instanceof Unreadable unreadable
            ? unreadable.getMessage()
            : "Baton met an internal error (" + failure.getClass().getSimpleName() + ")");
  }

  private static Decision giveUp(Run run, String problem) {
    String reason = "The step " + run.position().step() + " got no further: " + problem + ".";
    return run.position().phase() == Phase.FORWARD
        ? Decision.fail("deadline_passed", reason)
        : Decision.waitForPerson(reason, Commands.retry(run.id()));
  }
}
