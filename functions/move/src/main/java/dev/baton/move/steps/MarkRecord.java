package dev.baton.move.steps;

import dev.baton.move.contract.order.Job;
import dev.baton.move.contract.record.Instance;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;

/** Puts the move, and the claim's generation, on the record. It always follows the claim. */
record MarkRecord(@Override String name) implements Step<Moving> {
  @Override
  public Decision run(Moving op) {
    String app = op.job().identity().app();
    if (!op.has(Fact.LOSS) && new Admissions(op.platform).holding(app).isPresent()) {
      return Decision.fail("frozen", app + " was frozen just as the move began.");
    }
    Job.Goal goal = op.goal();
    String incarnation = op.job().identity().incarnation();
    var mark =
        new Instance.Mark(op.step.operationId(), incarnation, goal.member().box(), goal.region());
    Instance record =
        op.change(
            it ->
                it.identity().incarnation().equals(incarnation)
                    ? it.marked(mark, op.step.generation())
                    : it);
    return mark.equals(record.move())
        ? Decision.advance(
            "Taking " + op.job().name() + " from " + op.source().box() + " to " + mark.to())
        : Decision.fail(
            "stale",
            "The record of "
                + op.job().name()
                + " is not that of the instance which this was asked of.");
  }
}
