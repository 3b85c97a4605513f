package dev.baton.terraform.contract.record;

import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Stored;
import dev.baton.terraform.contract.model.State;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A state as it was saved.
 *
 * @param number 1 for the one that was adopted
 * @param expiredAt present while its blobs are being deleted; nobody is shown it then
 */
public record Version(
    long number,
    Folder folder,
    State state,
    Instant savedAt,
    String savedBy,
    @Nullable Instant expiredAt)
    implements Stored {
  static final ItemType<Version> TYPE = new ItemType<>(Version.class, 1);

  public Version(long number, Folder folder, State state, Instant savedAt, String savedBy) {
    this(number, folder, state, savedAt, savedBy, null);
  }

  public Version asExpired(Instant now) {
    return new Version(number, folder, state, savedAt, savedBy, now);
  }
}
