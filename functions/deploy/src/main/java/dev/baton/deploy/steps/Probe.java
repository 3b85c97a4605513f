package dev.baton.deploy.steps;

import static java.util.Objects.requireNonNullElse;

import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.Creator;
import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Member;
import dev.baton.deploy.work.Retiree;
import dev.baton.deploy.work.Retirement;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;

/**
 * Learns a tag's digest and Fly's default region from a machine that is never launched, removes it,
 * and surveys again.
 */
final class Probe implements Step<Job> {
  @Override
  public String name() {
    return "probe";
  }

  @Override
  public Decision run(Job job) {
    Checkpoint state = job.state();
    Member probe = state.membersAt(Member.Stage.PROBE).get(0);
    Creator creator = new Creator(job);
    if (probe.id() == null) {
      Machine machine = creator.create(probe, false);
      creator.pinFrom(machine);
      return Decision.progressed(Duration.ZERO, "Created probe " + machine.id());
    }
    state.defaultRegion = requireNonNullElse(probe.region(), "");
    if (state.pinnedImage == null) {
      job.fly().get(probe.machine()).ifPresent(creator::pinFrom);
      return Decision.checkAgain(job.pollDelay(), "Waiting for Fly to show the probe's digest");
    }
    if (!state.retirees.containsKey(probe.machine())) {
      state.put(Retiree.doomed(probe.machine(), false));
      job.step().saveNow();
    }
    return new Retirement(job, Duration.ZERO, Remove.ATTEMPTS)
        .pass()
        .orElse(Decision.goTo(Survey.NAME, "The tag is at " + job.digest()));
  }
}
