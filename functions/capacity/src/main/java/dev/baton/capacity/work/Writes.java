package dev.baton.capacity.work;

import dev.baton.capacity.contract.record.Progress;
import dev.baton.capacity.contract.record.Progress.Pending;
import dev.baton.capacity.google.GoogleException;
import dev.baton.capacity.google.GoogleException.Kind;
import dev.baton.capacity.google.ZoneOperation;
import dev.baton.shared.Durations;
import dev.baton.shared.step.Decision;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** Sends a write that is safe to repeat, and follows Google's operation for it across steps. */
public record Writes(Job job) {
  private static final Duration POLL = Duration.ofSeconds(2);
  private static final Duration LONGEST = Duration.ofMinutes(15);
  private static final Duration FIRST_RETRY = Duration.ofMillis(250);
  private static final int RETRIES = 5;

  /**
   * Sends it. One that got no answer is sent again under the same request id, so that Google drops
   * the first if it comes later; one that was answered gets a new id, or Google would drop that.
   *
   * @return why Google refused it, if it did so for the state that its target is in
   */
  public Optional<String> send(Function<String, ZoneOperation> write) {
    String attempt = job.purchase().id() + job.step().operationId() + job.progress().answers();
    // A superseded worker stops here.
    job.step().saveNow();
    try {
      ZoneOperation operation = write.apply(attempt);
      job.note(Progress::answered);
      await(operation);
      return Optional.ofNullable(operation.error());
    } catch (GoogleException e) {
      if (!e.is(Kind.INVALID, Kind.NOT_FOUND, Kind.CONFLICT)) {
        throw e;
      }
      job.note(Progress::answered);
      return Optional.of(e.getMessage());
    }
  }

  public void await(ZoneOperation operation) {
    job.note(
        it -> it.awaiting(operation.done() ? null : new Pending(operation.name(), job.now(), 0)));
  }

  /**
   * Reads the pending operation, and returns it once it is done. One that stays unknown or
   * unfinished is given up, and the caller goes by what it reads of the target.
   */
  public Optional<ZoneOperation> follow() {
    Pending pending = job.progress().pending();
    if (pending == null) {
      return Optional.empty();
    }
    Optional<ZoneOperation> found = read(pending);
    Optional<ZoneOperation> done = found.filter(ZoneOperation::done);
    int misses = found.isPresent() ? 0 : pending.misses() + 1;
    boolean over =
        done.isPresent()
            || misses > RETRIES
            || job.readsAsOf().isAfter(pending.since().plus(LONGEST));
    job.note(it -> it.awaiting(over ? null : new Pending(pending.name(), pending.since(), misses)));
    return done;
  }

  /** The wait for the next read of the pending operation, if there is one. */
  public Optional<Decision> waiting(String note) {
    return Optional.ofNullable(job.progress().pending())
        .map(
            it ->
                it.misses() == 0 ? POLL : Durations.doubled(FIRST_RETRY, it.misses() - 1, LONGEST))
        .map(pause -> Decision.checkAgain(pause, note));
  }

  public void forget() {
    job.note(it -> it.awaiting(null));
  }

  /** Lacking the permission for this alone must not keep a request from being cancelled. */
  private Optional<ZoneOperation> read(Pending pending) {
    try {
      return job.google().operation(job.purchase().place(), pending.name());
    } catch (GoogleException e) {
      if (!e.is(Kind.DENIED)) {
        throw e;
      }
      job.step()
          .warn(
              "Baton could not follow an operation of Google's, which needs"
                  + " compute.zoneOperations.get.");
      return Optional.empty();
    }
  }
}
