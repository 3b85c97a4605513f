package dev.baton.simulator;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.state.Order;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The store in memory. The same calls always give the same answers. Safe for many threads. */
public final class MemoryStore implements Store {
  private static final Comparator<String> BYTE_ORDER = MemoryStore::compareCodePoints;
  private static final Comparator<Item> DUE_ORDER =
      Comparator.comparing((Item item) -> requireNonNull(item.indexedAt()))
          .thenComparing(item -> item.key().partition(), BYTE_ORDER)
          .thenComparing(item -> item.key().sort(), BYTE_ORDER);

  private final NavigableMap<String, NavigableMap<String, Item>> partitions = new TreeMap<>();
  private final NavigableSet<Item> due = new TreeSet<>(DUE_ORDER);
  private String name = "";

  @Override
  public synchronized Optional<Item> get(Key key) {
    return Optional.ofNullable(partition(key.partition()).get(key.sort()));
  }

  @Override
  public synchronized boolean put(Item item) {
    Item stored = partition(item.key().partition()).get(item.key().sort());
    if (item.version() != (stored == null ? 1 : stored.version() + 1)) {
      return false;
    }
    replace(stored, item);
    return true;
  }

  @Override
  public synchronized boolean insert(Item item) {
    boolean absent = get(item.key()).isEmpty();
    if (absent) {
      replace(null, item);
    }
    return absent;
  }

  @Override
  public synchronized String name() {
    return name;
  }

  /** Makes it pass for another table, as a restored one is. */
  public synchronized void rename(String changed) {
    name = changed;
  }

  private void replace(@Nullable Item stored, Item item) {
    partitions
        .computeIfAbsent(item.key().partition(), unused -> new TreeMap<>(BYTE_ORDER))
        .put(item.key().sort(), item);
    if (stored != null && stored.indexedAt() != null) {
      due.remove(stored);
    }
    if (item.indexedAt() != null) {
      due.add(item);
    }
  }

  @Override
  public synchronized List<Item> list(
      String partition, Order order, @Nullable String after, int limit) {
    NavigableMap<String, Item> items = partition(partition);
    if (order == Order.DESCENDING) {
      items = items.descendingMap();
    }
    if (after != null) {
      items = items.tailMap(after, false);
    }
    return items.values().stream().limit(Math.max(limit, 0)).toList();
  }

  @Override
  public synchronized boolean delete(Key key, long version) {
    Item stored = partition(key.partition()).get(key.sort());
    if (stored == null || stored.version() != version) {
      return false;
    }
    partition(key.partition()).remove(key.sort());
    if (stored.indexedAt() != null) {
      due.remove(stored);
    }
    return true;
  }

  @Override
  public synchronized List<Item> scan(@Nullable Key after, int limit) {
    Stream<Item> rest =
        after == null
            ? Stream.empty()
            : partition(after.partition()).tailMap(after.sort(), false).values().stream();
    var later = after == null ? partitions : partitions.tailMap(after.partition(), false);
    return Stream.concat(rest, later.values().stream().flatMap(items -> items.values().stream()))
        .limit(Math.max(limit, 0))
        .toList();
  }

  @Override
  public void visitDue(Instant time, Predicate<Key> visitor) {
    for (Key key : dueKeys(time)) {
      if (!visitor.test(key)) {
        return;
      }
    }
  }

  /** Every item, by partition and then by sort key, for checkers. */
  public synchronized List<Item> items() {
    return partitions.values().stream().flatMap(items -> items.values().stream()).toList();
  }

  /** Another store with the same items. */
  public synchronized MemoryStore copy() {
    MemoryStore copy = new MemoryStore();
    partitions.forEach((name, items) -> copy.partitions.put(name, new TreeMap<>(items)));
    copy.due.addAll(due);
    return copy;
  }

  synchronized void clear() {
    partitions.clear();
    due.clear();
  }

  synchronized boolean hasDue() {
    return !due.isEmpty();
  }

  private synchronized List<Key> dueKeys(Instant time) {
    return due.stream()
        .takeWhile(item -> !requireNonNull(item.indexedAt()).isAfter(time))
        .map(Item::key)
        .toList();
  }

  private NavigableMap<String, Item> partition(String partition) {
    return partitions.getOrDefault(partition, Collections.emptyNavigableMap());
  }

  /** Code points sort as their UTF-8 bytes do, which Java's UTF-16 units do not. */
  private static int compareCodePoints(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }
}
