package dev.baton.simulator;

import dev.baton.shared.state.Order;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The store as functions see it: behind the wire, and with every applied write shown to checkers.
 */
final class FaultyStore implements Store {
  private final MemoryStore memory;
  private final Wire wire;
  private final List<Checker> checkers;

  FaultyStore(MemoryStore memory, Wire wire, List<Checker> checkers) {
    this.memory = memory;
    this.wire = wire;
    this.checkers = checkers;
  }

  @Override
  public Optional<Item> get(Key key) {
    return read("get " + key, () -> memory.get(key));
  }

  @Override
  public boolean put(Item item) {
    return write(
        "put " + item.key(),
        item.body(),
        actor -> {
          Item before = memory.get(item.key()).orElse(null);
          boolean applied = memory.put(item);
          if (applied) {
            checkers.forEach(checker -> checker.wrote(actor, before, item));
          }
          return applied;
        });
  }

  @Override
  public boolean insert(Item item) {
    return write(
        "insert " + item.key(),
        item.body(),
        actor -> {
          boolean applied = memory.insert(item);
          if (applied) {
            checkers.forEach(checker -> checker.inserted(item));
          }
          return applied;
        });
  }

  @Override
  public <T> T parse(Item item, Class<T> type) {
    return Parsed.as(item, type);
  }

  @Override
  public String name() {
    return memory.name();
  }

  @Override
  public List<Item> list(String partition, Order order, @Nullable String after, int limit) {
    return read("list " + partition, () -> memory.list(partition, order, after, limit));
  }

  @Override
  public boolean delete(Key key, long version) {
    return write(
        "delete " + key,
        "",
        actor -> {
          Optional<Item> before = memory.get(key);
          boolean applied = memory.delete(key, version);
          if (applied) {
            checkers.forEach(checker -> checker.deleted(actor, before.orElseThrow()));
          }
          return applied;
        });
  }

  @Override
  public List<Item> scan(@Nullable Key after, int limit) {
    return read("scan", () -> memory.scan(after, limit));
  }

  @Override
  public void visitDue(Instant time, Predicate<Key> visitor) {
    List<Key> keys = read("list due", () -> dueKeys(memory, time));
    for (Key key : keys) {
      if (!visitor.test(key)) {
        return;
      }
    }
  }

  private static List<Key> dueKeys(MemoryStore memory, Instant time) {
    List<Key> keys = new ArrayList<>();
    memory.visitDue(time, keys::add);
    return keys;
  }

  private <T> T read(String what, Supplier<T> read) {
    return wire.call(Call.Port.STORE_READ, what, "", Service.quiet(read, FaultyStore::silence));
  }

  private boolean write(String what, String body, Function<String, Boolean> apply) {
    return wire.call(
        Call.Port.STORE_WRITE,
        what,
        body,
        new Service<>(apply, FaultyStore::silence, applied -> applied ? null : "condition failed"));
  }

  private static StoreException silence() {
    return new StoreException("the store did not answer");
  }
}
