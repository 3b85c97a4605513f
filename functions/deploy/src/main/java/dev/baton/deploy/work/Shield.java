package dev.baton.deploy.work;

import dev.baton.deploy.fly.FlyException;
import dev.baton.deploy.fly.NotYet;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.step.Decision;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Guards a machine that stays against a cordon or stop that got no answer and may land late. Fly
 * may accept a stale nonce while nobody holds the lease, so the operation keeps the machine leased,
 * under a new nonce, until the call is too old to arrive.
 */
public final class Shield {
  private static final Duration LATEST_LANDING = Duration.ofMinutes(3);

  private Shield() {}

  /** Sends such a call. The change is given the nonce. */
  public static void send(Job job, String id, Consumer<String> change) {
    Checkpoint state = job.state();
    job.leases().hold(id);
    if (!state.unanswered.add(id)) {
      state.sentTwice.add(id);
    }
    state.shieldUntil = job.now().plus(LATEST_LANDING);
    job.step().saveNow();
    try {
      job.underLease(id, change);
    } catch (RuntimeException e) {
      if (e instanceof FlyException answer && answer.isUncertain()) {
        job.leases().letLapse(id);
      } else {
        state.unanswered.remove(id);
      }
      throw e;
    }
    state.unanswered.remove(id);
  }

  /** Says that the machine shows the call's effect, so that a single sending is accounted for. */
  public static void landed(Job job, String id) {
    job.state().unanswered.remove(id);
  }

  /** Gives a machine's lease back ahead of the others, unless it must stay. */
  public static void releaseEarly(Job job, String id) {
    if (!guarded(job).contains(id)) {
      job.leases().release(id);
    }
  }

  /** The wait before leases may be given back, if there is one. */
  public static Optional<Decision> outstanding(Job job) {
    Set<String> guarded = guarded(job);
    if (guarded.isEmpty()) {
      return Optional.empty();
    }
    Duration wait = Duration.between(job.now(), job.state().shieldUntil);
    try {
      guarded.forEach(job::keepLease);
    } catch (TransientFailure | NotYet e) {
      wait = Duration.ofSeconds(2);
    }
    return Optional.of(
        Decision.progressed(
            wait, "Keeping " + Words.machines(guarded) + " leased against a late call"));
  }

  private static Set<String> guarded(Job job) {
    Checkpoint state = job.state();
    Set<String> ids = new TreeSet<>();
    if (job.now().isBefore(state.shieldUntil)) {
      ids.addAll(state.unanswered);
      ids.addAll(state.sentTwice);
    }
    return ids;
  }
}
