package dev.baton.capacity.steps;

import dev.baton.capacity.contract.Consent;
import dev.baton.capacity.contract.model.Ask;
import dev.baton.capacity.contract.model.Place;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.contract.record.Purchase;
import dev.baton.capacity.plan.Baseline;
import dev.baton.capacity.work.Job;
import dev.baton.capacity.work.Words;
import dev.baton.shared.state.Cause;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.util.Optional;

/** Writes the purchase down before anything is sent, with what the group holds now. */
record RecordRequest() implements Step<Job> {
  static final String NAME = "record-request";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Decision run(Job job) {
    Ask ask = job.ask();
    // The earlier request may have turned out granted since the API asked.
    if (job.consent().filter(Consent::isGranted).isPresent()) {
      return Decision.goTo(
          Workflows.FINISH, "The earlier request was for the same, so nothing is bought");
    }
    Optional<Cause> objection = job.consent().flatMap(Consent::missing);
    if (objection.isPresent()) {
      return Decision.fail(objection.get());
    }
    Place place = ask.terms().place();
    Baseline baseline = Baseline.of(job.google().members(place), job.google().requests(place));
    Purchase purchase = job.newPurchase(baseline);
    job.write(before -> Capacity.queued(purchase, before, job.now()));
    return Decision.advance(
        "Asking for %s, until %s".formatted(ask.terms(), Words.time(purchase.giveUpAt())));
  }
}
