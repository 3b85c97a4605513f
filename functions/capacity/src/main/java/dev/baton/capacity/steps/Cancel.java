package dev.baton.capacity.steps;

import static java.util.Objects.requireNonNull;

import dev.baton.capacity.google.GoogleException;
import dev.baton.capacity.work.Canceller;
import dev.baton.capacity.work.Job;
import dev.baton.capacity.work.Words;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.time.Instant;

/** Sees to it that the request is out of the queue. */
record Cancel(String name) implements Step<Job> {
  static final Duration PATIENCE = Duration.ofMinutes(20);

  /** How long a replacement waits for an insert of its predecessor that got no answer. */
  static final Duration LANDING = Duration.ofMinutes(15);

  @Override
  public Duration patience(Job job) {
    return PATIENCE;
  }

  @Override
  public Decision run(Job job) {
    if (!job.hasSubject() || job.hasMovedOn()) {
      return Decision.nothingToDo();
    }
    // A successor looks in any case, since a request that showed late would have its name.
    if (!job.needsTheName() && job.trail().sends() == 0 && job.trail().seen() == null) {
      return Decision.nothingToDo();
    }
    return job.unlessDenied(() -> cancel(job));
  }

  private static Decision cancel(Job job) {
    try {
      return new Canceller(job).proceed().orElseGet(() -> done(job));
    } catch (GoogleException e) {
      // The look was only a precaution, unless it has shown something that the record does not say.
      if (job.isSettled() && !job.needsTheName() && job.trail().equals(job.record().trail())) {
        return Decision.nothingToDo();
      }
      throw e;
    }
  }

  private static Decision done(Job job) {
    if (job.isBuying() && job.trail().mayLand(LANDING, job.readsAsOf())) {
      Instant until = requireNonNull(job.trail().lastSentAt()).plus(LANDING);
      return Decision.progressed(
          Duration.ofSeconds(15),
          "An earlier request got no answer and may still reach Google: waiting until "
              + Words.time(until));
    }
    return Decision.nothingToDo();
  }
}
