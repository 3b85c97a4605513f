package dev.baton.deploy.steps;

import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Member;
import dev.baton.deploy.work.Words;
import dev.baton.shared.Durations;
import dev.baton.shared.engine.Commands;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Signal;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Waits for a person's approval, holding no Fly lease. With no answer in time, it aborts. */
final class Approve implements Step<Job> {
  private final ReleaseLeases letGo = new ReleaseLeases("approve");

  @Override
  public String name() {
    return letGo.name();
  }

  @Override
  public Decision run(Job job) {
    Duration timeout = job.spec().handling().approvalTimeout();
    if (timeout == null) {
      return Decision.goTo(Workflows.AFTER_APPROVAL, null);
    }
    if (job.step().signalled(Signal.Type.APPROVE)) {
      return Decision.nothingToDo();
    }
    if (job.state().approveBy == null) {
      Decision released = letGo.run(job);
      if (released instanceof Decision.CheckAgain) {
        return released;
      }
      job.state().approveBy = job.now().plus(timeout).truncatedTo(ChronoUnit.SECONDS);
    }
    Instant deadline = job.state().approveBy;
    if (!job.now().isBefore(deadline)) {
      return Decision.fail(
          Cause.abortedFor("Nobody approved it within " + Durations.format(timeout) + "."));
    }
    int proved = job.state().membersAt(Member.Stage.PROVED_AGAIN).size();
    int untried = job.state().members.size() - proved;
    String reason =
        "Proved, with no traffic yet: "
            + Words.count(proved)
            + "."
            + (untried == 0
                ? ""
                : " Not tried yet, and to be started or restarted on approval: "
                    + Words.count(untried)
                    + ".")
            + (job.spec().handling().needsSecondPerson()
                ? " Someone other than " + job.step().order().requestedBy() + " must approve it."
                : "")
            + " Without approval this aborts at "
            + deadline
            + ".";

    return Decision.waitForPerson(reason, Commands.approve(job.step().operationId()), deadline);
  }
}
