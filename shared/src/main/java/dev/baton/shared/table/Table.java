package dev.baton.shared.table;

import dev.baton.shared.Json;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Unreadable;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads items as values and writes them conditionally, settling lost replies where it can. */
public final class Table {
  private static final int SENDS = 3;
  private static final int CONFLICTS = 20;
  private static final int PAGE = 100;

  /** Moving an item in the index costs two more writes, which only a long wait repays. */
  private static final Duration LONG_WAIT = Duration.ofMinutes(2);

  private final Platform platform;
  private final Store store;

  public Table(Platform platform) {
    this.platform = platform;
    this.store = platform.store();
  }

  public <T extends Stored> Optional<Row<T>> find(ItemType<T> type, Key key) {
    return store.get(key).map(item -> decode(type, item));
  }

  /** For a key that holds items of two types: another type's counts as absent. */
  public <T extends Stored> Optional<Row<T>> find(
      ItemType<T> type, Key key, Predicate<Item> isOfType) {
    return store.get(key).filter(isOfType).map(item -> decode(type, item));
  }

  /** Reads an item that counts as {@code ifAbsent} until it is first written. */
  public <T extends Stored> Row<T> read(ItemType<T> type, Key key, T ifAbsent) {
    return find(type, key).orElseGet(() -> Row.absent(type, key, ifAbsent));
  }

  /** Lists part of a partition; the page's cursor is a sort key. */
  public <T extends Stored> Page<Row<T>> list(
      ItemType<T> type, String partition, Store.Order order, @Nullable String after, int limit) {
    List<Item> items = store.list(partition, order, after, limit + 1);
    return new Page<>(
        items.stream().limit(limit).map(item -> decode(type, item)).toList(),
        items.size() > limit ? items.get(limit - 1).key().sort() : null);
  }

  /** Reads a whole partition, in order. */
  public <T extends Stored> List<Row<T>> all(ItemType<T> type, String partition) {
    List<Row<T>> rows = new ArrayList<>();
    String after = null;
    do {
      Page<Row<T>> page = list(type, partition, Store.Order.ASCENDING, after, PAGE);
      rows.addAll(page.items());
      after = page.next();
    } while (after != null);
    return rows;
  }

  /** The same, where one item that cannot be understood must not hide the others. */
  public <T extends Stored> List<Row<T>> readable(
      ItemType<T> type, String partition, Consumer<Key> passedOver) {
    List<Row<T>> rows = new ArrayList<>();
    String after = null;
    do {
      List<Item> page = store.list(partition, Store.Order.ASCENDING, after, PAGE);
      for (Item item : page) {
        try {
          rows.add(decode(type, item));
        } catch (Unreadable e) {
          passedOver.accept(item.key());
        }
      }
      after = page.size() == PAGE ? page.get(PAGE - 1).key().sort() : null;
    } while (after != null);
    return rows;
  }

  /**
   * Replaces the item if it is still as it was read.
   *
   * @return empty if another write is the latest. That one may have come after this one, whose
   *     reply was lost, so the caller decides again from what is stored.
   * @throws StoreException if the outcome is unknown
   */
  public <T extends Stored> Optional<Row<T>> write(Row<T> read, T value) {
    Item item =
        new Item(
            read.key(),
            read.version() + 1,
            read.type().format(),
            platform.newId(),
            Json.write(value),
            indexTime(read.indexedAt(), value.dueAt()));
    if (Flag.isNeeded(
        read.version() == 0 ? null : read.value().flaggedUntil(), value.flaggedUntil())) {
      Flag.raise(this, read);
    }
    return put(item)
        ? Optional.of(new Row<>(read.type(), read.key(), item.version(), value, item.indexedAt()))
        : Optional.empty();
  }

  /** The same, with an item of another type. */
  public <T extends Stored> Optional<Row<T>> replace(Row<?> read, ItemType<T> type, T value) {
    return write(new Row<>(type, read.key(), read.version(), value, read.indexedAt()), value);
  }

  /** Deletes the item if it is still as it was read. Its key must never be written again. */
  public void delete(Row<?> read) {
    store.delete(read.key(), read.version());
  }

  /** Writes an item that never changes, unless it is already there. */
  public <T extends Stored> void putOnce(ItemType<T> type, Key key, T value) {
    write(Row.absent(type, key, value), value);
  }

  /**
   * Reads, changes and writes until no other write gets in between. The change may be shown its own
   * result, and must then return it as it is.
   */
  public <T extends Stored> Row<T> update(Supplier<Row<T>> reader, UnaryOperator<T> change) {
    for (int attempt = 0; attempt < CONFLICTS; attempt++) {
      Row<T> row = reader.get();
      T changed = change.apply(row.value());
      Optional<Row<T>> written =
          changed.equals(row.value()) ? Optional.of(row) : write(row, changed);
      if (written.isPresent()) {
        return written.get();
      }
    }
    throw new StoreException("too many writers are changing one item");
  }

  private boolean put(Item item) {
    for (int send = 1; ; send++) {
      try {
        return store.put(item) || isLatest(item, store.get(item.key()));
      } catch (StoreException unanswered) {
        Optional<Item> stored = store.get(item.key());
        if (stored.map(Item::version).orElse(0L) >= item.version()) {
          return isLatest(item, stored);
        }
        if (send == SENDS) {
          throw unanswered;
        }
      }
    }
  }

  private static boolean isLatest(Item item, Optional<Item> stored) {
    return stored.filter(latest -> latest.writeId().equals(item.writeId())).isPresent();
  }

  /** The index holds a lower bound of the due time, so that most writes leave it alone. */
  private @Nullable Instant indexTime(@Nullable Instant indexed, @Nullable Instant due) {
    if (due == null || indexed == null || due.isBefore(indexed)) {
      return due;
    }
    return due.isAfter(platform.now().plus(LONG_WAIT)) ? due : indexed;
  }

  private <T extends Stored> Row<T> decode(ItemType<T> type, Item item) {
    if (item.format() > type.format()) {
      throw new Unreadable(
          "item %s has format %d and this release reads up to %d: upgrade Baton"
              .formatted(item.key(), item.format(), type.format()));
    }
    try {
      T value = store.parse(item, type.content());
      return new Row<>(type, item.key(), item.version(), value, item.indexedAt());
    } catch (IllegalStateException e) {
      throw new Unreadable("item " + item.key() + " is " + e.getMessage());
    }
  }
}
