package dev.baton.simulator;

import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A store that takes a safety mechanism away, so that a test can show a checker firing.
 *
 * @param read what becomes of each item on its way out
 * @param swallowed the writes that are acknowledged and not made
 */
public record LyingStore(Store store, UnaryOperator<Item> read, Predicate<Item> swallowed)
    implements Store {
  /** The item with its body changed, if its partition begins so. */
  public static Item edited(Item item, String partition, UnaryOperator<String> edit) {
    return item.key().partition().startsWith(partition)
        ? new Item(
            item.key(),
            item.version(),
            item.format(),
            item.writeId(),
            edit.apply(item.body()),
            item.indexedAt())
        : item;
  }

  @Override
  public Optional<Item> get(Key key) {
    return store.get(key).map(read);
  }

  @Override
  public boolean put(Item item) {
    return swallowed.test(item) || store.put(item);
  }

  @Override
  public boolean insert(Item item) {
    return swallowed.test(item) || store.insert(item);
  }

  @Override
  public String name() {
    return store.name();
  }

  @Override
  public List<Item> list(String partition, Store.Order order, @Nullable String after, int limit) {
    return store.list(partition, order, after, limit);
  }

  @Override
  public boolean delete(Key key, long version) {
    return store.delete(key, version);
  }

  @Override
  public List<Item> scan(@Nullable Key after, int limit) {
    return store.scan(after, limit);
  }

  @Override
  public void visitDue(Instant time, Predicate<Key> visitor) {
    store.visitDue(time, visitor);
  }
}
