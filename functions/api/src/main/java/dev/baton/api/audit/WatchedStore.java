package dev.baton.api.audit;

import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A store that gives notice of each write. If the notice throws, the write is not sent. */
record WatchedStore(Store store, Runnable beforeWrite) implements Store {
  @Override
  public boolean put(Item item) {
    beforeWrite.run();
    return store.put(item);
  }

  @Override
  public boolean insert(Item item) {
    beforeWrite.run();
    return store.insert(item);
  }

  @Override
  public String name() {
    return store.name();
  }

  @Override
  public boolean delete(Key key, long version) {
    beforeWrite.run();
    return store.delete(key, version);
  }

  @Override
  public Optional<Item> get(Key key) {
    return store.get(key);
  }

  @Override
  public List<Item> list(String partition, Order order, @Nullable String after, int limit) {
    return store.list(partition, order, after, limit);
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
