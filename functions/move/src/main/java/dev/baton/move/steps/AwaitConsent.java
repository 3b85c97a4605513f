package dev.baton.move.steps;

import dev.baton.move.contract.order.Job;
import dev.baton.shared.state.Signal;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.temporal.ChronoUnit;

/** A move has lost its source. Only a person can agree to go on from an older snapshot. */
final class AwaitConsent implements Step<Moving> {
  private static final String NAME = "convert";
  static final Decision ENTER = Decision.goTo(NAME, "The source has been fenced");

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Decision run(Moving op) {
    if (op.step.signalled(Signal.Type.CONVERT)) {
      return Decision.nothingToDo();
    }
    Job.Goal goal = op.goal();
    String have =
        op.record()
            .latest()
            .map(it -> "Its latest snapshot is of " + it.takenAt().truncatedTo(ChronoUnit.SECONDS))
            .orElse("It has no snapshot");
    return Decision.waitForPerson(
        "%s was fenced before %s had been sealed. %s. A failover shows what would be lost, and takes this move on from there."
            .formatted(op.source().box(), op.job().name(), have),
        "baton failover %s --to %s%s"
            .formatted(
                op.job().name(),
                goal.member().box(),
                goal.region().equals(op.source().region()) ? "" : " --region " + goal.region()));
  }
}
