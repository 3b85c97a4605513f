package dev.baton.terraform.steps;

import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Status;

/** The write that frees the run's slot and lineage. */
record MarkAbsent() implements Step<Tending> {
  @Override
  public String name() {
    return "mark-absent";
  }

  @Override
  public Decision run(Tending op) {
    op.change(run -> run.with(Status.ABSENT).withTouchedBy(null).with(op.last()));
    op.list(false);
    new Deployments(op.platform).attachVersions(op.run(), op.id());
    return Decision.advance(op.name() + " is absent");
  }
}
