package dev.baton.shared.state;

import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Stored;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One line of an operation's timeline.
 *
 * @param act what the audit is to say of it; present only while it is in the outbox
 * @param trail the steps that ended between the line before and this one
 */
public record Event(
    long sequence,
    Instant at,
    String step,
    String message,
    @Nullable Act act,
    @Nullable Trail trail)
    implements Stored {
  public static final ItemType<Event> TYPE = new ItemType<>(Event.class, 1);

  public Event(long sequence, Instant at, String step, String message) {
    this(sequence, at, step, message, null, null);
  }

  public Event withoutAct() {
    return new Event(sequence, at, step, message, null, trail);
  }

  /** As the API shows it. */
  public Event line() {
    return new Event(sequence, at, step, message);
  }
}
