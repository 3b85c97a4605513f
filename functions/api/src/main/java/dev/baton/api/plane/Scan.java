package dev.baton.api.plane;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.Platform;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Passes over the table, for as long as one request may take. */
record Scan(Platform platform) {
  private static final Duration BUDGET = Duration.ofSeconds(10);

  /** Even this many of the largest items fit a function's memory. */
  private static final int CHUNK = 100;

  /**
   * Shows the visitor each item in turn, until it declines one or the time is up.
   *
   * @return the last key dealt with, or empty if the table has ended. The visitor may decline any
   *     but the first.
   */
  Optional<Key> visit(@Nullable Key after, Predicate<Item> visitor) {
    Instant end = platform.now().plus(BUDGET);
    Key last = after;
    while (true) {
      List<Item> items = platform.store().scan(last, CHUNK);
      for (Item item : items) {
        if (!visitor.test(item)) {
          return Optional.of(requireNonNull(last));
        }
        last = item.key();
        if (platform.now().isAfter(end)) {
          return Optional.of(last);
        }
      }
      if (items.size() < CHUNK) {
        return Optional.empty();
      }
    }
  }

  /** The first item that matches. It is for a table that is small unless one soon does. */
  Optional<Item> first(Predicate<Key> wanted) {
    List<Item> items = platform.store().scan(null, CHUNK);
    while (true) {
      Optional<Item> found = items.stream().filter(it -> wanted.test(it.key())).findFirst();
      if (found.isPresent() || items.size() < CHUNK) {
        return found;
      }
      items = platform.store().scan(items.get(CHUNK - 1).key(), CHUNK);
    }
  }
}
