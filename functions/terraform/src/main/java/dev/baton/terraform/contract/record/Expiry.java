package dev.baton.terraform.contract.record;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When the reaper comes for a run.
 *
 * @param at absent if it never does
 * @param failures the downs that did not succeed
 * @param retryAt the reaper leaves it alone until then
 * @param extensions the latest, by which their repeats are known
 */
public record Expiry(
    @Nullable Instant at, int failures, @Nullable Instant retryAt, List<Extension> extensions) {
  public static final Duration LONGEST_BACK_OFF = Duration.ofHours(6);
  private static final Duration FIRST_BACK_OFF = Duration.ofMinutes(5);
  private static final int REMEMBERED = 20;

  /** One extension, under the hash of its idempotency key. */
  public record Extension(String key, Duration by) {}

  public static Expiry of(@Nullable Instant at) {
    return new Expiry(at, 0, null, List.of());
  }

  public boolean hasPassed(Instant now) {
    return at != null && !at.isAfter(now);
  }

  @Nullable Instant dueAt() {
    return at != null && retryAt != null && retryAt.isAfter(at) ? retryAt : at;
  }

  /** One that has passed counts from now, or the extension could be over before it began. */
  public Expiry extended(Extension extension, Instant now) {
    Instant from = hasPassed(now) ? now : requireNonNull(at);
    List<Extension> latest =
        Stream.concat(Stream.of(extension), extensions.stream()).limit(REMEMBERED).toList();
    return new Expiry(from.plus(extension.by()), failures, null, latest);
  }

  public Expiry backedOff(Instant now) {
    Instant retry = now.plus(Durations.doubled(FIRST_BACK_OFF, failures, LONGEST_BACK_OFF));
    return new Expiry(at, failures + 1, retry, extensions);
  }
}
