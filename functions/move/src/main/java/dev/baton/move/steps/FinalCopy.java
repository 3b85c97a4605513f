package dev.baton.move.steps;

import dev.baton.move.contract.record.Snapshot;
import dev.baton.move.contract.task.Result;
import dev.baton.shared.box.Errand;
import dev.baton.shared.box.Member;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Tasks;

/** Has the target fetch the sealed data, and goes on only if it then holds exactly that. */
final class FinalCopy extends BoxStep {
  @Override
  public String name() {
    return "final-copy";
  }

  @Override
  Member member(Moving op) {
    return op.goal().member();
  }

  @Override
  Tasks.Request request(Moving op) {
    return op.receive(op.get(Fact.TAKEN).orElseThrow().tree().manifest(), true);
  }

  @Override
  Decision done(Moving op, Errand.Done<Result> done) {
    return verify(
        op, op.get(Fact.TAKEN).orElseThrow(), done.result(), Decision.goTo(Commit.NAME, null));
  }

  static Decision verify(Moving op, Snapshot wanted, Result result, Decision next) {
    return wanted.tree().contentHash().equals(result.contentHash())
        ? next
        : Decision.fail(
            "data_mismatch",
            "What "
                + op.goal().member().box()
                + " holds does not match the snapshot "
                + wanted.id()
                + ".");
  }
}
