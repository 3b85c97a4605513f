package dev.baton.shared.engine;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.Platform;
import dev.baton.shared.Unreadable;
import dev.baton.shared.plane.Halts;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Turn;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Workflow;
import dev.baton.shared.store.StoreException;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Answers a hint: takes the worker lease, runs one step, writes its decision, sends the next. */
public final class StepRunner {
  private static final int CONFLICTS = 5;

  private final Platform platform;
  private final Table table;
  private final Waker waker;
  private final Halts halts;
  private final Workers workers;
  private final List<Workflow<?>> workflows;

  public StepRunner(Platform platform, Workers workers, List<Workflow<?>> workflows) {
    this.platform = platform;
    this.table = new Table(platform);
    this.waker = new Waker(platform);
    this.halts = new Halts(platform);
    this.workers = workers;
    this.workflows = List.copyOf(workflows);
  }

  /** Whether the plane is halted. This costs a read, which an ordinary step does without. */
  public boolean isHalted() {
    return halts.isHalted();
  }

  public void run(Hint.StepDue hint) {
    Optional<WorkerLease> lease = halts.isAtHome() ? takeLease(hint) : Optional.empty();
    if (lease.isEmpty()) {
      return;
    }
    try {
      Map<String, String> step = Map.of("step", lease.get().run().position().step());
      Run decided = platform.log().within(step, () -> runStep(lease.get()));
      if (decided.outcome() == null) {
        waker.wakeWhenDue(decided);
      } else {
        new Ender(platform).finish(decided);
      }
    } catch (Superseded e) {
      platform.log().info(hint.operation() + ": a superseded worker stopped");
    }
  }

  /** Every step takes the lease, even one that only looks: what it saw becomes a decision. */
  private Optional<WorkerLease> takeLease(Hint.StepDue hint) {
    String me = workers.prefix() + platform.newId();
    Instant askedAt = platform.now();
    for (int attempt = 0; attempt < CONFLICTS; attempt++) {
      Row<Claim> claim = Claim.read(table, hint.resource());
      Run run = claim.value().runOf(hint.operation()).orElse(null);
      if (run != null && me.equals(run.turn().worker())) {
        return Optional.of(new WorkerLease(table, claim, askedAt));
      }
      if (run == null || !isDue(run, hint)) {
        return Optional.empty();
      }
      new Timeline(table).flush(run);
      askedAt = platform.now();
      Claim leased = new Transitions(workflow(run), askedAt).lease(claim.value(), me);
      Optional<Row<Claim>> written = table.write(claim, leased);
      if (written.isPresent()) {
        return Optional.of(new WorkerLease(table, written.get(), askedAt));
      }
    }
    throw new StoreException("too many writers are changing " + hint.resource());
  }

  /** Deals with a hint that has no step to run: one that is stale, early, or for an ended run. */
  private boolean isDue(Run run, Hint.StepDue hint) {
    if ((run.turn().parkedBy().isPresent() || run.outcome() != null) && halts.isHalted()) {
      return false;
    }
    if (run.outcome() != null) {
      new Ender(platform).finish(run);
      return false;
    }
    Turn turn = run.turn();
    if (hint.sequence() < turn.sequence()) {
      return false;
    }
    boolean abandoned = turn.worker() != null && workers.isDead(turn.worker());
    if (platform.now().isBefore(turn.dueAt()) && !abandoned) {
      waker.wakeWhenDue(run);
      return false;
    }
    return true;
  }

  private Run runStep(WorkerLease lease) {
    Run run = lease.run();
    Workflow<?> workflow = workflow(run);
    try {
      Shift shift =
          new Shift(platform, lease, Operation.find(table, run.id()).orElseThrow().value());
      Attempt attempt = new Attempts(platform).run(workflow, run, shift);
      // A step that is to run again must find what an operator said still there.
      if (attempt.decision() instanceof Decision.CheckAgain) {
        shift.putSignalsBack();
      }
      return decide(lease, run, attempt, shift::applyTo);
    } catch (Unreadable e) {
      platform.log().failure(run.id(), e);
      Decision wait = Decision.waitForPerson(e.getMessage(), Commands.retry(run.id()));
      return decide(lease, run, new Attempt(wait, Duration.ZERO, true), latest -> latest);
    }
  }

  private Run decide(WorkerLease lease, Run leased, Attempt attempt, UnaryOperator<Run> work) {
    Transitions transitions = new Transitions(workflow(leased), platform.now());
    Run decided =
        lease.write(
            claim -> {
              Run latest = requireNonNull(claim.run());
              boolean nudged = latest.outbox().last() > leased.outbox().last();
              boolean answered = latest.work().answers() > leased.work().answers();
              Attempt current =
                  answered ? attempt.atOnce() : nudged ? attempt.notWaiting() : attempt;
              return transitions.decide(claim.with(work.apply(latest)), current);
            });
    platform.log().event("step", () -> summary(leased, attempt));
    return decided;
  }

  /** Not the step's note, which can quote a provider or a user's program. */
  private static Map<String, ?> summary(Run run, Attempt attempt) {
    return Map.of(
        "app", run.pin().app(),
        "kind", run.kind().name(),
        "phase", run.position().phase(),
        "decision", attempt.decision().getClass().getSimpleName(),
        "millis", attempt.took().toMillis());
  }

  private Workflow<?> workflow(Run run) {
    return workflows.stream()
        .filter(workflow -> workflow.kind().name().equals(run.kind().name()))
        .findFirst()
        .orElseThrow(() -> new Unreadable("this function does not run a " + run.kind().name()));
  }
}
