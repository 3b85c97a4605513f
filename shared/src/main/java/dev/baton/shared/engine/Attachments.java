package dev.baton.shared.engine;

import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.util.List;

/** Partitions of a kind's own that are to be emptied when an operation expires. */
public record Attachments(Table table) {
  private static final ItemType<Attachment> TYPE = new ItemType<>(Attachment.class, 1);

  /** One such partition. */
  record Attachment(String partition) implements Stored {}

  /** Call it before the partition is first written to, so that no kill can leave that unowned. */
  public void add(String operation, String partition) {
    table.putOnce(TYPE, new Key(partition(operation), partition), new Attachment(partition));
  }

  List<String> of(String operation) {
    return table.all(TYPE, partition(operation)).stream()
        .map(row -> row.value().partition())
        .toList();
  }

  static String partition(String operation) {
    return "attachments#" + operation;
  }
}
