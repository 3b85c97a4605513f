package dev.baton.capacity.contract.record;

import dev.baton.capacity.contract.Kinds;
import dev.baton.capacity.contract.model.Ask;
import dev.baton.shared.Json;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.RecordType;
import dev.baton.shared.table.Stored;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The latest request that was to take the place of a queued one. It is stored before that one is
 * aborted, so it starts even if its client is gone.
 *
 * @param replaces the operation that makes way for it
 * @param dropped why it is not to start
 * @param dueAt present until it has started or been dropped
 */
public record Successor(
    Order order,
    String replaces,
    Instant askedAt,
    @Nullable Cause dropped,
    @Override @Nullable Instant dueAt)
    implements Stored {
  public static final RecordType<Successor> TYPE =
      new RecordType<>("capacity-successor", Successor.class, 1, Kinds.QUEUE);

  public Ask ask() {
    return Json.read(order.input(), Ask.class);
  }

  public String operation() {
    return order.operationId();
  }

  public Instant giveUpAt() {
    return askedAt.plus(ask().giveUpAfter());
  }

  /** One that was dropped is told of until a day after it would have given up. */
  @Override
  public Instant flaggedUntil() {
    return giveUpAt().plus(Duration.ofDays(1));
  }

  /** No longer due: dropped for that cause, or started if there is none. The first end stands. */
  public Successor settled(@Nullable Cause cause) {
    return dueAt == null ? this : new Successor(order, replaces, askedAt, cause, null);
  }
}
