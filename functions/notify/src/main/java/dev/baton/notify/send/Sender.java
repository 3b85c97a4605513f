package dev.baton.notify.send;

import dev.baton.notify.contract.Target;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes one POST. It follows no redirect, and throws nothing. */
@FunctionalInterface
public interface Sender {
  /** The longest that one takes, from the look-up to the reply. */
  Duration TIMEOUT = Duration.ofSeconds(10);

  Reply post(Target target, Map<String, String> headers, String body);

  /** What came of it. */
  sealed interface Reply {}

  /** The target's status, and its {@code Retry-After} header as it was sent. */
  record Answered(int status, @Nullable String retryAfter) implements Reply {}

  /** There was no answer, for a reason that tells nothing of the URL but its host. */
  record Unanswered(String why) implements Reply {}
}
