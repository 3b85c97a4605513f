package dev.baton.deploy.steps;

import dev.baton.deploy.contract.MachineConfig;
import dev.baton.deploy.work.Job;
import dev.baton.shared.Durations;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.time.Instant;

/** Gives Fly's proxies time to learn of the new machines. Both sets serve meanwhile. */
final class Settle implements Step<Job> {
  @Override
  public String name() {
    return "settle";
  }

  @Override
  public Decision run(Job job) {
    Instant routedAt = job.state().routedAt;
    Duration settle = job.spec().settle();
    boolean published = job.spec().groups().values().stream().anyMatch(MachineConfig::isPublished);
    if (routedAt == null || !published || !job.now().isBefore(routedAt.plus(settle))) {
      return Decision.nothingToDo();
    }
    return Decision.progressed(
        Duration.between(job.now(), routedAt.plus(settle)),
        "Waiting " + Durations.format(settle) + " for routes to spread");
  }
}
