package dev.baton.benchmark;

import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Counts what is read from a store.
 *
 * @param items those that came back, and the keys that the index of due times gave
 */
record CountingStore(Store store, AtomicInteger calls, AtomicInteger items) implements Store {
  CountingStore(Store store) {
    this(store, new AtomicInteger(), new AtomicInteger());
  }

  @Override
  public Optional<Item> get(Key key) {
    return counted(store.get(key).stream().toList()).stream().findFirst();
  }

  @Override
  public List<Item> list(String partition, Order order, @Nullable String after, int limit) {
    return counted(store.list(partition, order, after, limit));
  }

  @Override
  public List<Item> scan(@Nullable Key after, int limit) {
    return counted(store.scan(after, limit));
  }

  @Override
  public void visitDue(Instant time, Predicate<Key> visitor) {
    calls.incrementAndGet();
    store.visitDue(
        time,
        key -> {
          items.incrementAndGet();
          return visitor.test(key);
        });
  }

  @Override
  public boolean put(Item item) {
    return store.put(item);
  }

  @Override
  public boolean insert(Item item) {
    return store.insert(item);
  }

  @Override
  public boolean delete(Key key, long version) {
    return store.delete(key, version);
  }

  @Override
  public String name() {
    return store.name();
  }

  private List<Item> counted(List<Item> read) {
    calls.incrementAndGet();
    items.addAndGet(read.size());
    return read;
  }
}
