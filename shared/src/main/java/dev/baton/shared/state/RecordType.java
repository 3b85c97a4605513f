package dev.baton.shared.state;

import dev.baton.shared.Json;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.util.Optional;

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

  public Optional<T> open(Envelope envelope) {
    return Optional.ofNullable(envelope.content()).map(tree -> Json.read(tree, content));
  }

  /** Replaces the content and keeps the marks, as every writer of a record must. */
  public Envelope seal(Envelope before, T value) {
    return new Envelope(
        Json.tree(value), before.marks(), queue, value.dueAt(), value.flaggedUntil());
  }
}
