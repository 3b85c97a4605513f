package dev.baton.move.steps;

import dev.baton.move.contract.order.Rules;
import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Snapshot;
import dev.baton.move.contract.task.Result;
import dev.baton.shared.box.Errand;
import dev.baton.shared.box.Member;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Tasks;
import java.util.Optional;

/** Has the target restore a recorded snapshot, for a failover or a restore. */
final class Recover extends BoxStep {
  @Override
  public String name() {
    return "restore";
  }

  @Override
  Member member(Moving op) {
    return op.goal().member();
  }

  @Override
  Tasks.Request request(Moving op) {
    Instance record = op.record();
    Optional<Snapshot> chosen = Rules.snapshotOrLatest(record, op.goal().snapshot());
    chosen.ifPresent(snapshot -> op.set(Fact.RESTORED, snapshot));
    if (op.has(Fact.LOSS)) {
      op.set(Fact.LOSS, Rules.possibleLoss(record, chosen, op.step.now()));
    }
    return op.receive(chosen.map(it -> it.tree().manifest()).orElse(null), false);
  }

  @Override
  Decision done(Moving op, Errand.Done<Result> done) {
    Decision next =
        op.get(Fact.RESTORED)
            .map(
                it ->
                    FinalCopy.verify(
                        op,
                        it,
                        done.result(),
                        Decision.advance("Restored " + it.id() + " on " + member(op).box())))
            .orElse(Decision.advance("There is no snapshot, so it starts with no data"));
    return Prepare.noteAddress(op, done.result(), next);
  }
}
