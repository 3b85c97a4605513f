package dev.baton.capacity.contract.record;

import dev.baton.shared.Page;
import dev.baton.shared.Refusal;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads records, and makes the writes that come from outside an operation. */
public record Capacities(Table table) {

  public Optional<Capacity> find(String name) {
    return Capacity.TYPE.find(table, name);
  }

  public List<Capacity> all() {
    return Capacity.TYPE.all(table);
  }

  /** In order. A name may have no record yet. */
  public Page<String> names(@Nullable String after, int limit) {
    Page<Row<Envelope>> page = Capacity.TYPE.rows(table, Store.Order.ASCENDING, after, limit);
    return new Page<>(page.items().stream().map(row -> row.key().sort()).toList(), page.next());
  }

  /** Has the name listed from the moment that its first operation starts. */
  public void list(String name) {
    table.putOnce(Envelope.type(Capacity.TYPE.format()), Capacity.TYPE.key(name), Envelope.EMPTY);
  }

  /** Puts off the next look, unless the record has changed since it was read. */
  public void looked(Capacity read, Instant now) {
    lookAgain(read, read.looked(now).dueAt());
  }

  public void lookAgain(Capacity read, @Nullable Instant at) {
    Row<Envelope> row = Capacity.TYPE.read(table, read.purchase().name());
    if (Capacity.TYPE.open(row.value()).filter(read::equals).isPresent()) {
      table.write(row, Capacity.TYPE.seal(row.value(), read.due(at)));
    }
  }

  public static Refusal unknown(String name) {
    return Refusal.unknown(
        "unknown_request", "there is no request " + name + ": see `baton capacity list`");
  }
}
