package dev.baton.shared.engine;

import dev.baton.shared.Page;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Order;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.HexFormat;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Operations by time, for every app and for each, so that listing them never scans the table. */
final class Listings {
  private static final ItemType<Entry> TYPE = new ItemType<>(Entry.class, 1);
  private static final String ALL = "operations";

  private final Table table;

  /**
   * Written before the start, so the attempt that it names may never have started.
   *
   * @param act lets the audit pass it over without reading the operation, as does {@code routine}
   */
  record Entry(String operation, Instant requestedAt, @Nullable Act act, @Nullable Boolean routine)
      implements Stored {
    boolean mayBeAudited(Predicate<Act> wanted) {
      return routine == null && (act == null || wanted.test(act));
    }
  }

  Listings(Table table) {
    this.table = table;
  }

  void add(Operation operation) {
    Entry entry =
        operation.order().has(Order.Trait.ROUTINE)
            ? new Entry(operation.id(), operation.requestedAt(), null, true)
            : new Entry(operation.id(), operation.requestedAt(), Audit.actOf(operation), null);
    String sort = HexFormat.of().toHexDigits(entry.requestedAt().toEpochMilli()) + operation.id();
    table.putOnce(TYPE, new Key(partition(null), sort), entry);
    table.putOnce(TYPE, new Key(partition(operation.order().app()), sort), entry);
  }

  /** Newest first. */
  Page<Row<Entry>> list(@Nullable String app, @Nullable String after, int limit) {
    return table.list(TYPE, partition(app), Store.Order.DESCENDING, after, limit);
  }

  /** Of every app, beyond a cursor that may be empty. */
  Page<Row<Entry>> oldest(String after, int limit) {
    return table.list(TYPE, ALL, Store.Order.ASCENDING, after, limit);
  }

  /** An entry is written once, so its twin in the app's listing is at the same version. */
  void removeFromApp(Row<Entry> entry, String app) {
    Key twin = new Key(partition(app), entry.key().sort());
    table.delete(new Row<>(TYPE, twin, entry.version(), entry.value(), null));
  }

  private static String partition(@Nullable String app) {
    return app == null ? ALL : ALL + "#" + app;
  }
}
