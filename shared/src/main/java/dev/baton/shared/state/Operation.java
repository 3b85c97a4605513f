package dev.baton.shared.state;

import dev.baton.shared.Json;
import dev.baton.shared.Refusal;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The lasting item of a request. While the operation runs, its claim knows more.
 *
 * @param dueAt while it is pending, when the sweeper finds out whether it started
 */
public record Operation(
    Order order,
    Instant requestedAt,
    Pin pin,
    Stage stage,
    @Override @Nullable Instant dueAt,
    @Nullable Outcome outcome)
    implements Stored {

  public static final String PARTITION_PREFIX = "operation#";
  public static final ItemType<Operation> TYPE = new ItemType<>(Operation.class, 1);

  /** What this item knows. */
  public enum Stage {
    /** It may have started from its pin, or may yet. */
    PENDING,
    /** Its pin is void. The same request again may pin it anew. */
    REFUSED,
    STARTED,
    ENDED
  }

  public static Key key(String id) {
    return new Key(PARTITION_PREFIX + id, "operation");
  }

  /** Empty also for one that has expired. */
  public static Optional<Row<Operation>> find(Table table, String id) {
    return table.find(TYPE, key(id), item -> !Expired.is(item));
  }

  /**
   * The operation of an idempotency key. It is asked before anything is done for a request.
   *
   * @throws Refusal if that ran and has expired
   */
  public static Optional<Row<Operation>> ofKey(Table table, String key) {
    String id = Order.idFor(key);
    return table.find(
        TYPE,
        key(id),
        item -> {
          if (Expired.is(item) && Json.read(item.body(), Expired.class).ran()) {
            throw Expired.spent(key, id);
          }
          return !Expired.is(item);
        });
  }

  public String id() {
    return pin.operation();
  }

  public Operation started() {
    return new Operation(order, requestedAt, pin, Stage.STARTED, null, null);
  }

  public Operation refused(Cause why, Instant now) {
    Outcome never = new Outcome(Position.FIRST_STEP, now, why, List.of(), null);
    return new Operation(order, requestedAt, pin, Stage.REFUSED, null, never);
  }

  public Operation ended(Outcome how) {
    return new Operation(order, requestedAt, pin, Stage.ENDED, null, how);
  }
}
