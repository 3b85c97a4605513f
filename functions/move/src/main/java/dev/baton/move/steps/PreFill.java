package dev.baton.move.steps;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.baton.move.contract.task.Result;
import dev.baton.shared.Durations;
import dev.baton.shared.box.Errand;
import dev.baton.shared.box.Member;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Tasks;
import java.time.Duration;

/** Has the target fetch a round, and decides whether what is left fits the pause. */
final class PreFill extends BoxStep {
  @Override
  public String name() {
    return "pre-fill";
  }

  @Override
  Member member(Moving op) {
    return op.goal().member();
  }

  @Override
  Tasks.Request request(Moving op) {
    return op.receive(op.get(Fact.ROUND).orElseThrow().manifest(), false);
  }

  @Override
  Decision done(Moving op, Errand.Done<Result> done) {
    if (op.mustConvert()) {
      return AwaitConsent.ENTER;
    }
    Round round =
        op.get(Fact.ROUND)
            .orElseThrow()
            .filled(requireNonNullElse(done.result().took(), Duration.ZERO));
    op.set(Fact.ROUND, round);
    Duration budget = requireNonNull(op.goal().maxPause());
    String note =
        "Round %d had %s left to copy; expected pause %s"
            .formatted(
                round.number(), Words.bytes(round.bytesSent()), Words.time(round.expectedPause()));
    boolean fits = round.expectedPause().compareTo(budget) <= 0;
    if (round.wantsAnother(budget) && !(fits && op.has(Fact.ROUTED_TO_BOTH))) {
      return Decision.goTo(PreCopy.NAME, note);
    }
    if (!fits) {
      return Decision.fail(
          "pause_too_long",
          "After %d rounds the last copy would still take about %s, and --max-pause is %s."
              .formatted(
                  round.number(), Words.time(round.expectedPause()), Durations.format(budget)));
    }
    return new Decision.Advance(op.has(Fact.ROUTED_TO_BOTH) ? SealSource.NAME : null, note);
  }
}
