package dev.baton.capacity.contract.record;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request as Google showed it.
 *
 * @param state in Google's words, which may be new to this release
 * @param id unsigned and of 64 bits, so it stays text
 * @param reason why it has failed, or why the latest attempt to fill it did
 */
public record Sighting(
    String state,
    String id,
    @Nullable String selfLink,
    @Nullable Instant createdAt,
    @Nullable String reason,
    Instant at) {
  public boolean granted() {
    return state.equals("SUCCEEDED");
  }

  public boolean failed() {
    return state.equals("FAILED");
  }

  /** Whether it waits for its VMs. One that is still being created does not, and may never. */
  public boolean queued() {
    return !finished() && !state.equals("CREATING");
  }

  public boolean finished() {
    return granted() || failed() || state.equals("CANCELLED");
  }
}
