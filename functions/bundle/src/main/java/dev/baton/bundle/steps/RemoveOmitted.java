package dev.baton.bundle.steps;

import static java.util.Objects.requireNonNull;

import dev.baton.bundle.contract.plan.Found;
import dev.baton.bundle.contract.task.Finding;
import dev.baton.bundle.contract.task.Findings;
import dev.baton.bundle.contract.task.Remove;
import dev.baton.shared.Durations;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Tasks;
import dev.baton.shared.table.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Has the agent remove what the recorded plan listed. In a retirement it may do so only while the
 * proof is fresh: an agent that comes to the task late does nothing, and the proof is made again.
 */
final class RemoveOmitted extends AgentStep {
  private static final Duration PROOF_LIFE = Duration.ofSeconds(30);
  private static final int MAX_PROOFS = 30;

  @Override
  public String name() {
    return "remove";
  }

  @Override
  Optional<Decision> shortCut(Applying op) {
    Remove removal = op.removal();
    return removal.remove().isEmpty() && removal.forget().isEmpty()
        ? Optional.of(Decision.nothingToDo())
        : Optional.empty();
  }

  @Override
  Tasks.Request request(Applying op) {
    Instant expiry =
        op.recorded().retires()
            ? requireNonNull(op.progress().proof()).since().plus(PROOF_LIFE)
            : null;
    return new Tasks.Request(Remove.TYPE, op.removal(), List.of(), expiry);
  }

  @Override
  Decision done(Applying op, Findings findings, Instant postedAt) {
    Document report = op.documents.put(findings);
    op.save(progress -> progress.removed(report, op.step.now()));
    Found found = new Found(findings);
    Progress.Proof proof = op.progress().proof();
    if (proof == null
        || op.removal().remove().stream()
            .noneMatch(it -> found.of(it.uid()).state() == Finding.State.EXPIRED)) {
      return Decision.advance("The agent has dealt with what is no longer declared");
    }
    return proof.count() < MAX_PROOFS
        ? Decision.goTo(ProveSuccessor.NAME, "The proof is too old to remove anything on")
        : lost(
            op,
            "the successor was never proved within "
                + Durations.format(PROOF_LIFE)
                + " of the removal");
  }

  @Override
  Decision lost(Applying op, String why) {
    op.save(progress -> progress.blocked(why));
    return Decision.advance(Applying.sentence(why));
  }
}
