package dev.baton.shared.state;

import dev.baton.shared.Lists;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The steps that an operation has left since the latest line of its timeline. It rides in the claim
 * and then in the next line, so it costs no write of its own.
 *
 * @param retries of the step that the operation is in
 */
public record Trail(List<Passed> passed, int retries) {
  public static final Trail EMPTY = new Trail(List.of(), 0);

  /** More than any kind has steps. Only a loop that says nothing could go beyond it. */
  private static final int MAX_PASSED = 50;

  /**
   * A step that has ended. It began when the one before it ended.
   *
   * @param then the phase that it led into, if that is another
   */
  public record Passed(String step, Instant at, int retries, @Nullable Phase then) {}

  Trail retried() {
    return new Trail(passed, retries + 1);
  }

  Trail leave(Position from, Position to, Instant now) {
    Phase then = to.phase() == from.phase() ? null : to.phase();
    boolean dropped = then == null && passed.size() >= MAX_PASSED;
    return new Trail(
        dropped ? passed : Lists.plus(passed, new Passed(from.step(), now, retries, then)), 0);
  }

  Trail told() {
    return new Trail(List.of(), retries);
  }

  /** An empty one is not stored. */
  @Nullable Trail orNull() {
    return equals(EMPTY) ? null : this;
  }
}
