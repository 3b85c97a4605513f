package dev.baton.simulator.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.state.Order;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Stores that lie, each in the one way that takes a safety mechanism out of the engine. */
final class Sabotage implements Store {
  private final Store real;
  private final UnaryOperator<Item> onRead;
  private final BiPredicate<Store, Item> onWrite;

  private Sabotage(Store real, UnaryOperator<Item> onRead, BiPredicate<Store, Item> onWrite) {
    this.real = real;
    this.onRead = onRead;
    this.onWrite = onWrite;
  }

  static UnaryOperator<Store> reads(UnaryOperator<Item> onRead) {
    return real -> new Sabotage(real, onRead, Store::put);
  }

  static UnaryOperator<Store> writes(BiPredicate<Store, Item> onWrite) {
    return real -> new Sabotage(real, item -> item, onWrite);
  }

  /** Such writes are confirmed and not made. */
  static UnaryOperator<Store> swallowing(Predicate<Item> which) {
    return writes((store, item) -> which.test(item) || store.put(item));
  }

  /** Such writes are made whatever is stored. */
  static UnaryOperator<Store> forcing(Predicate<Item> which) {
    return writes(
        (store, item) -> {
          if (store.put(item)) {
            return true;
          }
          long stored = store.get(item.key()).map(Item::version).orElse(0L);
          return which.test(item) && store.put(edit(item, stored + 1, body -> {}));
        });
  }

  static boolean is(Item item, String partitionPrefix) {
    return item.key().partition().startsWith(partitionPrefix);
  }

  static Item edit(Item item, long version, Consumer<ObjectNode> change) {
    ObjectNode body = Json.read(item.body(), ObjectNode.class);
    change.accept(body);
    return new Item(
        item.key(), version, item.format(), item.writeId(), body.toString(), item.indexedAt());
  }

  @Override
  public Optional<Item> get(Key key) {
    return real.get(key).map(onRead);
  }

  @Override
  public boolean put(Item item) {
    return onWrite.test(real, item);
  }

  @Override
  public boolean insert(Item item) {
    return real.insert(item);
  }

  @Override
  public String name() {
    return real.name();
  }

  @Override
  public List<Item> list(String partition, Order order, String after, int limit) {
    return real.list(partition, order, after, limit);
  }

  @Override
  public boolean delete(Key key, long version) {
    return real.delete(key, version);
  }

  @Override
  public List<Item> scan(Key after, int limit) {
    return real.scan(after, limit);
  }

  @Override
  public void visitDue(Instant time, Predicate<Key> visitor) {
    real.visitDue(time, visitor);
  }
}
