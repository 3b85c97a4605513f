package dev.baton.shared.state;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.store.Item;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.Optional;

/**
 * What takes the place of an operation's item once it has expired. It stays, so the item's versions
 * never repeat, and the id, which records, blobs and boxes still hold, is never another's.
 *
 * @param ran false for a start that was refused, whose key may be used again
 */
@JsonPropertyOrder("stage")
public record Expired(Instant requestedAt, boolean ran) implements Stored {
  public static final ItemType<Expired> TYPE = new ItemType<>(Expired.class, 1);

  /** Tells it from an operation, and makes a release that knows of no expiry refuse it. */
  @JsonProperty
  String stage() {
    return "EXPIRED";
  }

  public static Optional<Row<Expired>> find(Table table, String id) {
    return table.find(TYPE, Operation.key(id), Expired::is);
  }

  /** Whether an operation of this id ran, and has expired. */
  public static boolean isSpent(Table table, String id) {
    return find(table, id).filter(row -> row.value().ran()).isPresent();
  }

  /** Refuses a key that stands for this operation, if that ran and has expired. */
  public static void requireUnspent(Table table, String key, String id) {
    if (isSpent(table, id)) {
      throw spent(key, id);
    }
  }

  static Refusal spent(String key, String id) {
    return Refusal.conflict(
        "key_expired",
        "the key %s belongs to %s, which ended long ago and has expired: use a new key"
            .formatted(Names.quote(key), id));
  }

  /** Whether an item at an operation's key is one of these. */
  public static boolean is(Item item) {
    return item.body().startsWith("{\"stage\":\"EXPIRED\"");
  }
}
