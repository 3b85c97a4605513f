package dev.baton.move.steps;

import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.task.Result;
import dev.baton.move.contract.task.Seal;
import dev.baton.shared.box.Errand;
import dev.baton.shared.box.Member;
import dev.baton.shared.state.Task;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Tasks;
import java.time.Instant;
import java.util.List;

/** Has the source stop for good, and send what is left. The write pause begins here. */
final class SealSource extends BoxStep {
  static final String NAME = "seal";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  boolean skips(Moving op) {
    return op.is(Kinds.DELETE) && op.roster.isFenced(member(op));
  }

  @Override
  Member member(Moving op) {
    return op.source().member();
  }

  @Override
  Tasks.Request request(Moving op) {
    boolean sends = !op.is(Kinds.RESTORE) && !op.has(Fact.UNSENT);
    Task.Access upload = sends ? op.upload() : null;
    var input =
        new Seal(
            op.copy(op.source()),
            upload == null ? null : upload.upload(),
            sends ? op.base() : null);
    op.set(Fact.SEAL_ASKED, op.step.now());
    return new Tasks.Request(
        Seal.TYPE, input, List.of(), op.pauseEnds().orElse(null), upload, true);
  }

  @Override
  Decision done(Moving op, Errand.Done<Result> done) {
    Instant stopped = done.within(done.result().at());
    if (op.is(Kinds.MOVE) || done.result().sent() != null) {
      op.set(
          Fact.TAKEN, op.snapshot(op.is(Kinds.MOVE) ? "move" : "delete", stopped, done.result()));
    }
    op.set(Fact.STOPPED, stopped);
    return op.overrun().orElse(Decision.advance("Stopped on " + member(op).box()));
  }

  @Override
  Decision failed(Moving op, String code, String why) {
    if (op.is(Kinds.DELETE) && code.equals("no_copy")) {
      return Decision.advance(Words.sentence(why));
    }
    if (op.is(Kinds.DELETE) && !op.has(Fact.UNSENT)) {
      op.set(Fact.UNSENT, true);
      op.step.warn(
          "No last snapshot was taken, so the latest data is only on its box. "
              + Words.sentence(why));
      return Decision.goTo(NAME, null);
    }
    return op.overrun().orElseGet(() -> lost(op, code, why));
  }
}
