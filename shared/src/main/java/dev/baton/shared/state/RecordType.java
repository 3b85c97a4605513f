package dev.baton.shared.state;

import dev.baton.shared.Json;
import dev.baton.shared.Page;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A sort of record: the durable truth about something that users ask about.
 *
 * @param queue where the sweeper sends word that such a record is due
 */
public record RecordType<T extends Stored>(
    String name, Class<T> content, int format, String queue) {

  public Key key(String recordName) {
    return new Key(partition(), recordName);
  }

  public String partition() {
    return Envelope.PARTITION_PREFIX + name;
  }

  public Row<Envelope> read(Table table, String recordName) {
    return table.read(Envelope.type(format), key(recordName), Envelope.EMPTY);
  }

  public Optional<T> find(Table table, String recordName) {
    return open(read(table, recordName).value());
  }

  /** Every record of this sort, by name. */
  public List<T> all(Table table) {
    return rows(table).stream().flatMap(row -> open(row.value()).stream()).toList();
  }

  /** The same as they are stored, with the items that have no content. */
  public List<Row<Envelope>> rows(Table table) {
    return table.all(Envelope.type(format), partition());
  }

  /** A page of those. Its cursor is a record's name. */
  public Page<Row<Envelope>> rows(
      Table table, Store.Order order, @Nullable String after, int limit) {
    return table.list(Envelope.type(format), partition(), order, after, limit);
  }

  public Optional<T> open(Envelope envelope) {
    return Optional.ofNullable(envelope.content()).map(tree -> Json.read(tree, content));
  }

  /** Replaces the content and keeps the marks, as every writer of a record must. */
  public Envelope seal(Envelope before, T value) {
    return new Envelope(
        Json.tree(value), before.marks(), queue, value.dueAt(), value.flaggedUntil());
  }
}
