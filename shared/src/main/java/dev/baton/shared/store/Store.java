package dev.baton.shared.store;

import dev.baton.shared.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table of items. Any method may throw {@link StoreException}; none reports a fault as empty. */
public interface Store {

  /** The direction of a listing, by sort key. */
  enum Order {
    ASCENDING,
    DESCENDING
  }

  /** Reads the latest version of an item, consistently. */
  Optional<Item> get(Key key);

  /**
   * Writes {@code item} only if the stored version is exactly one lower, or if nothing is stored
   * and its version is 1.
   *
   * @return false if the condition failed. An adapter that retries can fail the condition against
   *     its own success, so false does not prove that this write was not applied.
   */
  boolean put(Item item);

  /**
   * Writes an item at the version that it had in another table, only if nothing is stored.
   *
   * @return false if something is stored, which may be this very item
   */
  boolean insert(Item item);

  /** What tells the table from a restored copy of it, or the empty string if nothing does. */
  String name();

  /**
   * Lists a partition consistently. Fewer than {@code limit} items means that there are no more.
   *
   * @param after the sort key to continue beyond, or null to start at the beginning
   */
  List<Item> list(String partition, Order order, @Nullable String after, int limit);

  /**
   * Removes an item only if it is stored at exactly this version. Its versions then begin again, so
   * this is never for an item that fences anything.
   *
   * @return false if the condition failed, which includes the item being gone already
   */
  boolean delete(Key key, long version);

  /**
   * Lists the whole table consistently, in an order of the store's own. Fewer than {@code limit}
   * items means that there are no more.
   *
   * @param after the last key of the page before, which need not exist any more
   */
  List<Item> scan(@Nullable Key after, int limit);

  /**
   * Calls {@code visitor} with the key of each item indexed at or before {@code time}, in no
   * promised order, until it returns false. The visitor may use the store. The index can lag, so a
   * key is only a reason to read the item, and a missing key proves nothing.
   */
  void visitDue(Instant time, Predicate<Key> visitor);

  /** Parses an item's body. A store that is read far more than written may remember the result. */
  default <T> T parse(Item item, Class<T> type) {
    return Json.read(item.body(), type);
  }
}
