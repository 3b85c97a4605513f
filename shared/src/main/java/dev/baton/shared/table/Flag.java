package dev.baton.shared.table;

import dev.baton.shared.store.Key;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Points to an item that may need a person, so that nobody has to list its partition. It is put
 * ahead of the write that gives cause, which may never land, so it is only a reason to look.
 *
 * <p>Each has a key of its own and never changes, so deleting one cannot lose a later one.
 *
 * @param version the only one on which that write can land
 */
public record Flag(Key item, long version) implements Stored {
  public static final String PARTITION = "flag";
  public static final ItemType<Flag> TYPE = new ItemType<>(Flag.class, 1);

  /** For a cause that time does not end. */
  public static final Instant UNTIL_CHANGED = Instant.parse("9999-01-01T00:00:00Z");

  /** Flags an item that is as it was read. */
  public static void raise(Table table, Row<?> read) {
    new Flag(read.key(), read.version()).put(table);
  }

  public void put(Table table) {
    table.putOnce(TYPE, new Key(PARTITION, item + "@" + version), this);
  }

  /** Whether a write makes an item worth a look for longer than it was. */
  static boolean isNeeded(@Nullable Instant before, @Nullable Instant after) {
    return after != null && (before == null || after.isAfter(before));
  }
}
