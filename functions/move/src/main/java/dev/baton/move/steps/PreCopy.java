package dev.baton.move.steps;

import static java.util.Objects.requireNonNullElse;

import dev.baton.move.contract.task.Result;
import dev.baton.shared.box.Errand;
import dev.baton.shared.box.Member;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Tasks;
import java.time.Duration;
import java.util.Optional;

/** Has the source send what has changed, while it serves. A failure here costs no downtime. */
final class PreCopy extends BoxStep {
  static final String NAME = "pre-copy";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  Member member(Moving op) {
    return op.source().member();
  }

  @Override
  Tasks.Request request(Moving op) {
    return op.capture(false);
  }

  @Override
  Decision done(Moving op, Errand.Done<Result> done) {
    Result.Sent sent = op.sent(done.result());
    Optional<Round> last = op.get(Fact.ROUND);
    Duration took = requireNonNullElse(done.result().took(), Duration.ZERO);
    op.set(
        Fact.ROUND,
        new Round(
            last.map(Round::number).orElse(0) + 1,
            sent.manifest(),
            sent.bytesSent(),
            took,
            last.map(Round::took).orElse(null),
            null));
    return Decision.nothingToDo();
  }

  /** A copy that was committed and never started can still be sealed, and moved back. */
  @Override
  Decision failed(Moving op, String code, String why) {
    if (!code.equals("no_copy")) {
      return lost(op, code, why);
    }
    op.set(Fact.IDLE, true);
    return Decision.goTo(
        op.has(Fact.ROUTED_TO_BOTH) ? SealSource.NAME : PublishRoute.both().name(),
        "It is not running on " + member(op).box());
  }
}
