package dev.baton.notify.contract;

import dev.baton.shared.attention.Concern;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Stored;
import java.time.Instant;

/**
 * One message that one webhook is owed.
 *
 * @param id the same for each attempt
 * @param at when it happened, or was noticed
 * @param queuedAt the time for retries counts from here
 * @param attempts those begun; each is written before it is made
 */
public record Notice(
    String id, Concern concern, Instant at, Instant queuedAt, int attempts, Instant notBefore)
    implements Stored {
  public static final ItemType<Notice> TYPE = new ItemType<>(Notice.class, 1);

  public Notice attempted(Instant again) {
    return new Notice(id, concern, at, queuedAt, attempts + 1, again);
  }
}
