package dev.baton.capacity.steps;

import static java.util.Objects.requireNonNull;

import dev.baton.capacity.contract.model.Place;
import dev.baton.capacity.contract.record.Progress;
import dev.baton.capacity.contract.record.Trail;
import dev.baton.capacity.google.GoogleException;
import dev.baton.capacity.google.GoogleException.Kind;
import dev.baton.capacity.google.ResizeRequest;
import dev.baton.capacity.google.ZoneOperation;
import dev.baton.capacity.plan.Pace;
import dev.baton.capacity.work.Census;
import dev.baton.capacity.work.Inspection;
import dev.baton.capacity.work.Job;
import dev.baton.capacity.work.Writes;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.util.Optional;

/**
 * Puts the request in Google's queue, once. It reads first, and a repeat has the same name and the
 * same request id. Since Google forgets both in the end, it repeats only while nothing says that
 * the first may have been granted and removed.
 */
record Insert() implements Step<Job> {
  /** Far less than the 14 days for which Google keeps a finished request. */
  static final Duration REMEMBERED = Duration.ofDays(1);

  private static final Duration SOON = Duration.ofSeconds(1);
  private static final String CREATING = "Google is creating the request";

  @Override
  public String name() {
    return "insert";
  }

  @Override
  public Duration patience(Job job) {
    return Duration.ofMinutes(20);
  }

  @Override
  public Decision run(Job job) {
    return job.unlessDenied(() -> proceed(job));
  }

  private static Decision proceed(Job job) {
    Writes writes = new Writes(job);
    Optional<ZoneOperation> failed = writes.follow().filter(it -> it.error() != null);
    if (failed.isPresent()) {
      return failed(job, failed.get());
    }
    Place place = job.purchase().place();
    ResizeRequest found = job.read().orElse(null);
    if (found != null && !job.owns(found)) {
      return Decision.fail(Inspection.taken(place, found));
    }
    if (found != null && mayStillFail(job, found)) {
      Duration left = Duration.between(job.now(), job.purchase().giveUpAt());
      return Decision.checkAgain(Pace.pause(job.step().position().spent(), left), CREATING);
    }
    if (found != null) {
      writes.forget();
      job.step().journal().settle(Job.INSERT);
      return Decision.advance("Google has the request " + job.name());
    }
    if (!job.progress().acknowledged()) {
      return obstacle(job).orElseGet(() -> send(job));
    }
    return job.isSurelyGone()
        ? Decision.fail(
            "not_resolved",
            "Google took the request %s for %s, but does not show it.".formatted(job.name(), place))
        : writes.waiting(CREATING).orElse(Decision.checkAgain(SOON, CREATING));
  }

  /** If it does, the request can vanish, and only the operation says why. */
  private static boolean mayStillFail(Job job, ResizeRequest found) {
    return found.sighting().state().equals("CREATING")
        && job.progress().pending() != null
        && job.now().isBefore(job.purchase().giveUpAt());
  }

  private static Optional<Decision> obstacle(Job job) {
    Trail trail = job.trail();
    if (trail.sends() > 0
        && (job.now().isAfter(requireNonNull(trail.firstSentAt()).plus(REMEMBERED))
            || new Census(job).take(job.now()).vms().size() >= job.purchase().terms().vms())) {
      return Optional.of(
          Decision.fail(
              "not_resolved",
              "Google never answered the request and does not show it. Sending it again could buy"
                  + " twice."));
    }
    return job.now().isBefore(job.purchase().giveUpAt())
        ? Optional.empty()
        : Optional.of(Decision.fail(AwaitGrant.gaveUp(job)));
  }

  private static Decision send(Job job) {
    job.note(it -> it.with(it.trail().sending(job.now())));
    job.step().journal().begin(Job.INSERT, job.name());
    ZoneOperation operation;
    try {
      operation = job.google().insert(job.purchase());
    } catch (GoogleException e) {
      if (e.is(Kind.UNANSWERED)) {
        throw e;
      }
      refused(job);
      return e.is(Kind.CONFLICT) ? alreadyThere(job) : Decision.fail(Inspection.refusal(e));
    }
    job.note(Progress::acknowledge);
    new Writes(job).await(operation);
    return operation.error() == null ? Decision.checkAgain(SOON, CREATING) : failed(job, operation);
  }

  private static Decision failed(Job job, ZoneOperation operation) {
    if (operation.foundItThere()) {
      refused(job);
      return alreadyThere(job);
    }
    // A failed operation can leave a request behind, which then has to be closed like any other.
    if (job.look().isEmpty()) {
      job.note(it -> it.with(it.trail().unseen()));
      refused(job);
    }
    return Decision.fail(
        "google_refused", "Google could not create the request: " + operation.error() + ".");
  }

  /** The next read shows whose it is. */
  private static Decision alreadyThere(Job job) {
    job.note(Progress::acknowledge);
    return Decision.checkAgain(Duration.ZERO, "Google has a request of that name already");
  }

  private static void refused(Job job) {
    job.note(it -> it.with(it.trail().refused()));
    if (job.trail().sends() == 0) {
      job.step().journal().settle(Job.INSERT);
    }
  }
}
