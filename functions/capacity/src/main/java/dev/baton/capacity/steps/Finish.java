package dev.baton.capacity.steps;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.capacity.contract.Kinds;
import dev.baton.capacity.contract.Views;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.contract.record.Grant;
import dev.baton.capacity.contract.record.Progress;
import dev.baton.capacity.contract.record.State;
import dev.baton.capacity.work.Job;
import dev.baton.capacity.work.Words;
import dev.baton.shared.Json;
import dev.baton.shared.state.Cause;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;

/** Ends the operation with the record as its result, and says what is billing. */
record Finish(String name) implements Step<Job> {
  @Override
  public Decision run(Job job) {
    Capacity record = job.stored().orElse(null);
    if (record == null || !job.hasSubject()) {
      String earlier =
          record == null ? "" : " The earlier request: " + Words.outcome(record, job.now());
      return new Decision.Finish("Nothing was bought." + earlier, result(job));
    }
    String outcome = Words.outcome(record, job.now());
    if (job.isBuying() && record.state() != State.GRANTED) {
      String reason = requireNonNullElse(record.standing().reason(), "");
      Cause gaveUp = AwaitGrant.gaveUp(job);
      return Decision.fail(
          reason.equals(gaveUp.message()) ? gaveUp : new Cause("not_granted", reason));
    }
    if (job.step().order().kind().equals(Kinds.RELEASE) && record.state() == State.GRANTED) {
      return new Decision.Fail(
          new Cause("needs_choice", outcome + " Give --delete-vms or --keep-vms."), result(job));
    }
    Grant grant = record.grant();
    if (grant != null && grant.doubt() != null && grant.bills(job.now())) {
      job.step().warn("Baton cannot tell which VMs it made, because " + grant.doubt() + ".");
    }
    return new Decision.Finish(outcome, result(job));
  }

  static ObjectNode result(Job job) {
    Cause cause = job.step().position().cause();
    ObjectNode result =
        job.stored()
            .map(record -> (ObjectNode) Json.tree(new Views(job.platform()).of(record)))
            .orElseGet(() -> Json.object().put("name", job.name()));
    if (job.isBuying() && !job.madeThePurchase()) {
      result.put("unchanged", true);
    }
    // Without a checkpoint, it got no further than its first look.
    boolean untouched = !job.madeThePurchase() && job.step().checkpoint(Progress.class).isEmpty();
    return cause != null && !cause.aborted() && untouched ? result.put("refused", true) : result;
  }
}
