package dev.baton.capacity.steps;

import static java.util.Objects.requireNonNull;

import dev.baton.capacity.contract.record.Sighting;
import dev.baton.capacity.google.GoogleException;
import dev.baton.capacity.plan.Pace;
import dev.baton.capacity.work.Canceller;
import dev.baton.capacity.work.Census;
import dev.baton.capacity.work.Job;
import dev.baton.shared.Durations;
import dev.baton.shared.engine.Commands;
import dev.baton.shared.state.Cause;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Reads the request until it has left the queue, and cancels it at its deadline. It does that here
 * and not in the undo, so that a grant which beats the cancel is still a success.
 */
record AwaitGrant() implements Step<Job> {
  @Override
  public String name() {
    return "queued";
  }

  @Override
  public Duration patience(Job job) {
    return Cancel.PATIENCE;
  }

  @Override
  public Optional<Decision> overdue(Job job, String problem) {
    return Optional.of(
        job.now().isBefore(job.purchase().giveUpAt())
            ? Decision.progressed(Duration.ofMinutes(1), problem)
            : Decision.fail(gaveUp(job)));
  }

  @Override
  public Decision run(Job job) {
    Instant deadline = job.purchase().giveUpAt();
    if (!job.now().isBefore(deadline)) {
      return job.unlessDenied(() -> new Canceller(job).proceed().orElseGet(() -> left(job)));
    }
    Duration waited = Duration.between(job.purchase().requestedAt(), job.now());
    String news;
    Instant lastRead = job.trail().ungrantedAt();
    try {
      Sighting seen = job.look().orElse(null);
      if (seen == null) {
        return job.isSurelyGone()
            ? left(job)
            : Decision.progressed(Duration.ofSeconds(1), "Google does not show the request");
      }
      if (seen.finished()) {
        return left(job);
      }
      noteRivalsHourly(job, lastRead);
      news =
          seen.reason() == null
              ? "Google gives no reason"
              : "Google's latest reason is " + seen.reason();
    } catch (GoogleException e) {
      if (e.is(GoogleException.Kind.DENIED)) {
        String reason = e.getMessage() + ". The request may be granted while Baton cannot see it.";
        return Decision.waitForPerson(reason, Commands.retry(job.step().operationId()), deadline);
      }
      // An outage is no reason to give up a place in the queue, nor to ask more often.
      news = e.getMessage();
    }
    return Decision.progressed(
        Pace.pause(waited, Duration.between(job.now(), deadline)),
        "Waited %s; %s".formatted(Pace.roughly(waited), news));
  }

  static Cause gaveUp(Job job) {
    return new Cause(
        "gave_up",
        "Google did not grant it within "
            + Durations.format(job.purchase().ask().giveUpAfter())
            + ".");
  }

  private static void noteRivalsHourly(Job job, Instant lastRead) {
    Instant start = job.purchase().requestedAt();
    if (Duration.between(start, lastRead).toHours()
        < Duration.between(start, job.trail().ungrantedAt()).toHours()) {
      try {
        new Census(job).noteRivals();
      } catch (GoogleException e) {
        // A rival that is noted later only casts doubt for longer.
        job.platform().log().failure("listing the requests beside " + job.name(), e);
      }
    }
  }

  private static Decision left(Job job) {
    Sighting seen = requireNonNull(job.trail().seen());
    if (seen.granted() && job.progress().answers() > 0) {
      job.step().warn("The grant came after the deadline, before the cancel took effect.");
    }
    return Decision.advance(
        seen.finished() ? "Google says " + seen.state() : "The request is gone");
  }
}
