package dev.baton.bundle.steps;

import dev.baton.bundle.contract.plan.Found;
import dev.baton.bundle.contract.task.Finding;
import dev.baton.bundle.contract.task.Findings;
import dev.baton.bundle.contract.task.Prove;
import dev.baton.shared.box.Member;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Tasks;
import java.time.Instant;
import java.util.Optional;

/** Has the successor's agent show that it answers now. No earlier report counts. */
final class ProveSuccessor extends AgentStep {
  static final String NAME = "prove";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  Member member(Applying op) {
    return op.succession().member();
  }

  @Override
  Optional<Decision> shortCut(Applying op) {
    return op.job().isOver(op.estates) ? Optional.of(Decision.nothingToDo()) : Optional.empty();
  }

  @Override
  Tasks.Request request(Applying op) {
    return Tasks.Request.of(Prove.TYPE, op.job().proof(op.estates));
  }

  @Override
  Decision done(Applying op, Findings findings, Instant postedAt) {
    Optional<String> failure = failure(op, findings);
    if (failure.isPresent()) {
      return lost(op, failure.get());
    }
    op.save(progress -> progress.proved(postedAt));
    return Decision.advance(op.succession().successor() + " answers on " + member(op).box());
  }

  @Override
  Decision lost(Applying op, String why) {
    String clause =
        "the successor %s was not proved (%s)".formatted(op.succession().successor(), why);
    if (op.committed()) {
      op.save(progress -> progress.blocked(clause));
      return Decision.goTo(ReadBack.NAME, Applying.sentence(clause));
    }
    return op.onlyLooks()
        ? op.refuse("not_proved", Applying.sentence(clause))
        : Decision.fail("not_proved", Applying.sentence(clause));
  }

  static Optional<String> failure(Applying op, Findings findings) {
    Finding finding = new Found(findings).of(op.job().proof(op.estates).thing().uid());
    return finding.state() == Finding.State.CURRENT
        ? Optional.empty()
        : Optional.of(Found.why(finding));
  }
}
