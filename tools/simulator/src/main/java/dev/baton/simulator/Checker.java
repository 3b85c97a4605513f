package dev.baton.simulator;

import dev.baton.shared.store.Item;
import org.jspecify.annotations.Nullable;

/** Watches a world and throws a {@link Violation} when a promise is broken. */
public interface Checker {

  /** Called after each write that the store applied. */
  default void wrote(String actor, @Nullable Item before, Item after) {}

  /** Called after each delete that the store applied. */
  default void deleted(String actor, Item item) {}

  /** Called with each message, log line and API reply. */
  default void said(String where, String text) {}

  /** Called once the faults have stopped and nothing is due. */
  default void atRest() {}

  /** An import has brought an item from another table. */
  default void inserted(Item item) {}
}
