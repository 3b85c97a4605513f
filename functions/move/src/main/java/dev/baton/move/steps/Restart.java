package dev.baton.move.steps;

import dev.baton.move.contract.task.Result;
import dev.baton.shared.box.Errand;
import dev.baton.shared.box.Member;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Tasks;

/** Starts the instance again as its record describes it, on the box that it never left. */
final class Restart extends BoxStep {
  private final String name;
  private final Fact<?> cause;

  private Restart(String name, Fact<?> cause) {
    this.name = name;
    this.cause = cause;
  }

  static Restart source() {
    return new Restart("reopen", Fact.SEAL_ASKED);
  }

  static Restart asBefore() {
    return new Restart("revert", Fact.REVERTED);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  boolean skips(Moving op) {
    return !op.has(cause);
  }

  @Override
  Member member(Moving op) {
    return op.source().member();
  }

  @Override
  Tasks.Request request(Moving op) {
    return op.start(op.record().spec());
  }

  @Override
  Decision done(Moving op, Errand.Done<Result> done) {
    op.resumed(done);
    return Decision.advance("Healthy again on " + member(op).box());
  }

  @Override
  Decision lost(Moving op, String code, String why) {
    op.step.warn(Words.sentence(why));
    return Decision.nothingToDo();
  }
}
