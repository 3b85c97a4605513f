package dev.baton.move.steps;

import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.record.Stuck;
import dev.baton.move.contract.task.Result;
import dev.baton.shared.box.Errand;
import dev.baton.shared.box.Member;
import dev.baton.shared.engine.Commands;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Tasks;

/** Has the box that the claim names start the workload. The write pause ends here. */
final class StartTarget extends BoxStep {
  @Override
  public String name() {
    return "activate";
  }

  @Override
  boolean skips(Moving op) {
    return op.is(Kinds.UPKEEP) && (op.seat().isEmpty() || !op.record().chores().start());
  }

  @Override
  Member member(Moving op) {
    return op.seat().orElseThrow().member();
  }

  @Override
  Tasks.Request request(Moving op) {
    return op.start(op.job().spec());
  }

  @Override
  Decision done(Moving op, Errand.Done<Result> done) {
    op.resumed(done);
    return Decision.advance("Healthy on " + member(op).box());
  }

  /**
   * Past the commit the target may have taken writes, so going back is a new move and a person's
   * call.
   */
  @Override
  Decision failed(Moving op, String code, String why) {
    if (op.is(Kinds.UPDATE)) {
      op.set(Fact.REVERTED, true);
    }
    if (!op.mayWait() || op.is(Kinds.CREATE, Kinds.UPDATE)) {
      return lost(op, code, why);
    }
    op.step.tasks().withdraw(name());
    op.set(Fact.STUCK, new Stuck(name(), why));
    String other =
        op.is(Kinds.RESTORE)
            ? "restore another snapshot"
            : op.has(Fact.LOSS)
                ? "move it to another box"
                : "move it back with `baton move %s --to %s`"
                    .formatted(op.job().name(), op.source().box());
    return Decision.waitForPerson(
        "%s is down, and its data is safe. %s Mend that and retry, or %s."
            .formatted(op.job().name(), Words.sentence(why), other),
        Commands.retry(op.step.operationId()));
  }

  @Override
  Decision lost(Moving op, String code, String why) {
    op.trouble(code, why);
    return Decision.advance(Words.sentence(why));
  }
}
