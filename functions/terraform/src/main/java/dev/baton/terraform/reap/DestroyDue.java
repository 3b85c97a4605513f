package dev.baton.terraform.reap;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.Durations;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.state.Run;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.contract.order.Orders;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Starts the ordinary down of each run that is due, a few at a time. One failure stops no other.
 */
record DestroyDue() implements Step<Reap> {
  private static final int AT_ONCE = 4;

  @Override
  public String name() {
    return "destroy-due";
  }

  @Override
  public Decision run(Reap reap) {
    if (reap.isDryRun()) {
      return Decision.nothingToDo();
    }
    List<Findings.Due> all = new ArrayList<>(reap.findings().due());
    for (int index = 0; index < all.size() && reap.step.hasTime(); index++) {
      Findings.Due due = all.get(index);
      if (due.fate() == Findings.Fate.STARTED) {
        all.set(index, follow(reap, due));
      } else if (due.fate() == Findings.Fate.PENDING
          && all.stream().filter(it -> it.fate() == Findings.Fate.STARTED).count() < AT_ONCE) {
        all.set(index, start(reap, due));
      }
      if (!all.get(index).equals(due)) {
        reap.note(it -> it.withDue(List.copyOf(all)));
      }
    }
    long open = all.stream().filter(Findings.Due::isOpen).count();
    Duration age = Duration.between(reap.step.requestedAt(), reap.step.now());
    Duration pause = Durations.tenthOf(age, Duration.ofMillis(500), Duration.ofSeconds(15));
    // Each down ends or waits by itself, so this wait needs no limit of its own.
    return open == 0
        ? Decision.nothingToDo()
        : Decision.progressed(pause, "Runs still to destroy: " + open);
  }

  /** The reaper, or an earlier try of this step, may have begun the down or even ended it. */
  private static Findings.Due start(Reap reap, Findings.Due due) {
    Deployments runs = new Deployments(reap.platform);
    Optional<String> down =
        runs.claim(due.run())
            .unfinished()
            .filter(it -> it.kind().equals(Kinds.DOWN))
            .map(Run::id)
            .or(
                () ->
                    runs.find(due.run())
                        .map(Deployment::last)
                        .filter(
                            last ->
                                last.kind().equals(Kinds.DOWN.name())
                                    && !last.at().isBefore(reap.step.requestedAt()))
                        .map(Deployment.Last::operation));
    try {
      String operation =
          down.orElseGet(
              () ->
                  new Orders(reap.platform)
                      .expire(
                          due.run(),
                          reap.step.order().requestedBy(),
                          run -> run.isExpired(reap.step.now())));
      return new Findings.Due(due.run(), Findings.Fate.STARTED, operation, null);
    } catch (Refusal refusal) {
      boolean overtaken =
          refusal.reason() == Refusal.Reason.NOT_YET
              || runs.claim(due.run())
                  .unfinished()
                  .filter(it -> it.kind().equals(Kinds.DOWN))
                  .isPresent();
      Findings.Fate fate =
          refusal.code().equals("locked") ? Findings.Fate.FAILED : Findings.Fate.SKIPPED;
      return overtaken ? due : due.settled(fate, refusal.getMessage());
    }
  }

  private static Findings.Due follow(Reap reap, Findings.Due due) {
    OperationView down =
        new Operations(reap.platform)
            .find(requireNonNull(due.operation()))
            .map(Operations.Snapshot::view)
            .orElse(null);
    if (down == null) {
      return new Deployments(reap.platform)
              .find(due.run())
              .filter(it -> it.status().isLive())
              .isEmpty()
          ? due.settled(Findings.Fate.DESTROYED, "")
          : due.settled(Findings.Fate.FAILED, "its down has expired, and the run is still there");
    }
    return switch (down.state()) {
      case RUNNING -> due;
      case WAITING ->
          due.settled(
              Findings.Fate.FAILED,
              "it waits for a person: " + requireNonNull(down.waiting()).reason());
      case FAILED, ABORTED ->
          due.settled(Findings.Fate.FAILED, requireNonNull(down.error()).message());
      case SUCCEEDED ->
          requireNonNull(down.result()).path("status").asText().equals(Status.ABSENT.json())
              ? due.settled(Findings.Fate.DESTROYED, "")
              : due.settled(Findings.Fate.SKIPPED, "it has been extended");
    };
  }
}
