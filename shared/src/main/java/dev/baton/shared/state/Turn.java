package dev.baton.shared.state;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When the next step runs, or who is running it.
 *
 * @param sequence raised whenever a new hint is sent; hints below it are stale
 * @param dueAt when to run next; while a worker holds the lease, when the lease expires
 * @param worker the holder of the lease
 * @param takeoverFence the fence of the latest worker that took the lease from another, or 0
 * @param takeovers how many workers in a row have stopped without a decision
 */
public record Turn(
    long sequence, Instant dueAt, @Nullable String worker, long takeoverFence, int takeovers) {

  private static final String HALT = "halt/";

  static Turn first(Instant now) {
    return new Turn(1, now, null, 0, 0);
  }

  public Turn leasedTo(String newWorker, long fence, Instant until) {
    return worker == null
        ? new Turn(sequence, until, newWorker, takeoverFence, takeovers)
        : new Turn(sequence, until, newWorker, fence, takeovers + (parkedBy().isPresent() ? 0 : 1));
  }

  /**
   * Gives the lease to a halt, from which a worker takes it over once the plane has resumed. That
   * is no sooner than it could have from a worker who is at the step now.
   */
  public Turn parked(String halt, Instant now) {
    return new Turn(sequence, worker == null ? now : dueAt, HALT + halt, takeoverFence, takeovers);
  }

  /** The halt that holds the lease, if one does. */
  public Optional<String> parkedBy() {
    return Optional.ofNullable(worker)
        .filter(it -> it.startsWith(HALT))
        .map(it -> it.substring(HALT.length()));
  }

  public Turn next(Instant at) {
    return new Turn(sequence + 1, at, null, takeoverFence, 0);
  }
}
