package dev.baton.shared.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Waiting;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a step wants to happen next. Its text goes into the timeline. */
public sealed interface Decision {

  /**
   * This step is done.
   *
   * @param to the step to go on with, if not the next one
   * @param note absent if there was nothing to do
   */
  record Advance(@Nullable String to, @Nullable String note) implements Decision {}

  /**
   * Pass the commit point and go on, unless an abort got in first.
   *
   * @param standing kept in the claim from this write on, beyond the operation's end
   */
  record Commit(String note, @Nullable JsonNode standing) implements Decision {
    public Commit(String note) {
      this(note, null);
    }
  }

  /** Raise the claim's generation without committing, and go on. */
  record Raise(String note, long atLeast) implements Decision {}

  /**
   * Run this step again.
   *
   * @param progressed whether it got somewhere, which renews its patience
   */
  record CheckAgain(Duration after, String note, boolean progressed) implements Decision {}

  /**
   * Only a person can help. The step is still tried again every few minutes.
   *
   * @param until a time at which it must run again in any case
   */
  record WaitForPerson(Waiting waiting, @Nullable Instant until) implements Decision {}

  /**
   * Undo the operation; past the commit point, or with nothing to undo, end it as failed.
   *
   * @param result what it ends with, if it ends here
   */
  record Fail(Cause cause, @Nullable JsonNode result) implements Decision {
    public Fail(Cause cause) {
      this(cause, null);
    }
  }

  /** End the operation: as a success, or after an undo with the cause of that undo. */
  record Finish(String summary, JsonNode result) implements Decision {}

  static Decision advance(String note) {
    return new Advance(null, note);
  }

  /** Goes on with another step than the next. */
  static Decision goTo(String step, @Nullable String note) {
    return new Advance(step, note);
  }

  static Decision nothingToDo() {
    return new Advance(null, null);
  }

  static Decision checkAgain(Duration after, String note) {
    return new CheckAgain(after, note, false);
  }

  /** As {@link #checkAgain}, for a step that got somewhere: its patience starts anew. */
  static Decision progressed(Duration after, String note) {
    return new CheckAgain(after, note, true);
  }

  static Decision fail(Cause cause) {
    return new Fail(cause);
  }

  static Decision fail(String code, String message) {
    return fail(new Cause(code, message));
  }

  static Decision waitForPerson(String reason, String next) {
    return waitForPerson(reason, next, null);
  }

  static Decision waitForPerson(String reason, String next, @Nullable Instant until) {
    return new WaitForPerson(new Waiting(reason, next), until);
  }
}
