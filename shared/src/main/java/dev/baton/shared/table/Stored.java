package dev.baton.shared.table;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The content of an item. */
public interface Stored {

  /** When the sweeper should next look at this item, if ever. */
  default @Nullable Instant dueAt() {
    return null;
  }

  default boolean isDueBy(Instant time) {
    Instant due = dueAt();
    return due != null && !due.isAfter(time);
  }

  /** Until when this may need a person, if at all. A write that prolongs it raises a flag. */
  default @Nullable Instant flaggedUntil() {
    return null;
  }
}
