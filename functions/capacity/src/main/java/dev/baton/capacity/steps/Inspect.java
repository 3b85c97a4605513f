package dev.baton.capacity.steps;

import dev.baton.capacity.contract.Consent;
import dev.baton.capacity.contract.Site;
import dev.baton.capacity.contract.model.Ask;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.work.Inspection;
import dev.baton.capacity.work.Job;
import dev.baton.shared.state.Cause;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.util.Objects;
import java.util.Optional;

/** Finds out whether there is anything to buy, and whether it can be bought. */
record Inspect() implements Step<Job> {
  @Override
  public String name() {
    return "inspect";
  }

  @Override
  public Decision run(Job job) {
    Ask ask = job.ask();
    Optional<Capacity> stored = job.stored();
    // The record decides this, not Google, which forgets a request that has finished.
    if (job.consent().filter(Consent::isGranted).isPresent()) {
      if (!Objects.equals(job.purchase().ask().description(), ask.description())) {
        job.step().warn("The description stays as it was: Google cannot change a request.");
      }
      return Decision.goTo(Workflows.FINISH, "It has been granted already, so nothing is bought");
    }
    Site site = new Site(ask.terms().place(), ask.name());
    Optional<Cause> obstacle =
        new Inspection(job.google(), site)
            .obstacle(stored.map(Capacity::purchase), job.step()::warn);
    if (obstacle.isPresent()) {
      return Decision.fail(obstacle.get());
    }
    return new Decision.Advance(
        stored.isPresent() ? null : RecordRequest.NAME, "Found the group " + site.place());
  }
}
