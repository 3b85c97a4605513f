package dev.baton.move.steps;

import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Snapshot;
import dev.baton.move.contract.task.Result;
import dev.baton.shared.box.Errand;
import dev.baton.shared.box.Member;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Tasks;
import java.time.Instant;

/** Has the box capture its data as a power cut would leave it. */
final class TakeSnapshot extends BoxStep {
  @Override
  public String name() {
    return "snapshot";
  }

  @Override
  boolean skips(Moving op) {
    return !isDue(op, op.record());
  }

  /** Judged at one moment of the operation, so that each of its steps agrees. */
  static boolean isDue(Moving op, Instance record) {
    Instant due = record.chores().snapshotAt();
    return op.is(Kinds.SNAPSHOT)
        || (op.is(Kinds.UPKEEP) && due != null && !due.isAfter(op.began()));
  }

  @Override
  Member member(Moving op) {
    return op.source().member();
  }

  @Override
  Tasks.Request request(Moving op) {
    return op.capture(true);
  }

  @Override
  Decision done(Moving op, Errand.Done<Result> done) {
    Snapshot taken =
        op.snapshot(
            op.is(Kinds.SNAPSHOT) ? "requested" : "scheduled",
            done.within(done.result().at()),
            done.result());
    op.set(Fact.TAKEN, taken);
    return Decision.advance(
        "Captured %s, of which %s was new"
            .formatted(
                Words.bytes(taken.tree().bytes()),
                Words.bytes(op.get(Fact.BYTES_SENT).orElseThrow())));
  }

  @Override
  Decision lost(Moving op, String code, String why) {
    op.trouble(code, why);
    return Decision.nothingToDo();
  }
}
