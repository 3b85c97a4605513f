package dev.baton.capacity.steps;

import static java.util.Objects.requireNonNullElse;

import dev.baton.capacity.contract.CapacityWatch;
import dev.baton.capacity.contract.model.Terms;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.contract.record.Grant;
import dev.baton.capacity.contract.record.Sighting;
import dev.baton.capacity.contract.record.Standing;
import dev.baton.capacity.contract.record.State;
import dev.baton.capacity.contract.record.Trail;
import dev.baton.capacity.work.Census;
import dev.baton.capacity.work.Job;
import dev.baton.shared.state.Cause;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;

/** Writes down how the request left the queue. A request that is gone may have been granted. */
record RecordOutcome(String name) implements Step<Job> {
  @Override
  public Decision run(Job job) {
    if (!job.hasSubject()) {
      return Decision.nothingToDo();
    }
    Capacity before = job.record();
    Capacity after = outcome(job, before, job.trail());
    boolean news = !after.standing().equals(before.standing());
    Grant grant = after.grant();
    if (grant != null && !grant.equals(before.grant())) {
      CapacityWatch.granted(after, grant).post(new Table(job.platform()));
    }
    if (!after.equals(before)) {
      job.change(unused -> after);
    }
    // From here on the record answers for an insert that may still land.
    job.step().journal().settle(Job.INSERT);
    if (news && after.state() == State.GRANTED && !(job.isBuying() && job.madeThePurchase())) {
      job.step().warn("Google granted the request before it could be cancelled.");
    }
    return news ? Decision.advance("Recorded as " + after.state().json()) : Decision.nothingToDo();
  }

  private static Capacity outcome(Job job, Capacity record, Trail trail) {
    Sighting seen = trail.seen();
    Instant now = job.now();
    if (seen != null && record.isNewGrant(seen)) {
      return record.granted(trail, now);
    }
    if (record.state() != State.QUEUED) {
      return trail.equals(record.trail()) ? record : record.ended(record.standing(), trail, now);
    }
    if (trail.open()) {
      return vanished(job, record, trail);
    }
    if (seen != null && seen.failed()) {
      String reason =
          "Google failed the request: "
              + requireNonNullElse(seen.reason(), "it gave no reason")
              + ".";
      return record.ended(Standing.ended(State.FAILED, reason, now), trail, now);
    }
    return record.ended(
        calledOff(job, "The request was cancelled at Google, not by Baton."), trail, now);
  }

  /** It was purged, or deleted by someone, or never arrived. Only the group can tell. */
  private static Capacity vanished(Job job, Capacity record, Trail trail) {
    Instant now = job.now();
    Terms terms = record.purchase().terms();
    int fitting = new Census(job).take(now).vms().size();
    boolean arrived = trail.seen() != null;
    if (arrived && fitting >= terms.vms()) {
      return record.granted(trail, now);
    }
    Duration blindAfter =
        arrived || job.progress().acknowledged() ? terms.runFor() : Insert.REMEMBERED;
    if (fitting >= (arrived ? 1 : terms.vms())
        || !now.isBefore(trail.ungrantedAt().plus(blindAfter))) {
      String reason = "Google does not know the request, and Baton did not see how it ended.";
      return record.ended(new Standing(State.FAILED, reason, true, now), trail, now);
    }
    return record.ended(
        calledOff(job, "The request was deleted at Google, not by Baton."), trail, now);
  }

  private static Standing calledOff(Job job, String otherwise) {
    Cause cause = job.step().position().cause();
    if (cause == null && !job.now().isBefore(job.purchase().giveUpAt())) {
      cause = AwaitGrant.gaveUp(job);
    }
    boolean failed = cause != null && !cause.aborted() && !cause.equals(AwaitGrant.gaveUp(job));
    return Standing.ended(
        failed ? State.FAILED : State.CANCELLED,
        cause == null ? otherwise : cause.message(),
        job.now());
  }
}
