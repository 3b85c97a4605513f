package dev.baton.simulator;

import dev.baton.shared.Json;
import dev.baton.shared.store.Item;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Parses each stored body once, although the checkers and every poll read it. That is a third of a
 * world's work. A value still comes from the stored text, never from its writer.
 */
public final class Parsed {
  private static final int SLOTS = 1024;
  private static final AtomicReferenceArray<Entry> RECENT = new AtomicReferenceArray<>(SLOTS);

  private record Entry(Item item, Class<?> type, Object value) {}

  private Parsed() {}

  @SuppressWarnings("ReferenceEquality") // Comparing the text would cost a part of what this saves.
  public static <T> T as(Item item, Class<T> type) {
    int slot = System.identityHashCode(item) % SLOTS;
    Entry known = RECENT.get(slot);
    if (known != null && known.item() == item && known.type() == type) {
      return type.cast(known.value());
    }
    T value = Json.read(item.body(), type);
    RECENT.set(slot, new Entry(item, type, value));
    return value;
  }
}
