package dev.baton.shared.state;

import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Timeline events that ride in the claim until they have items of their own. An event is written
 * with the change that it tells of, so a crash can neither lose nor invent one.
 *
 * @param last the sequence of the latest event
 */
public record Outbox(long last, List<Event> events) {
  static final Outbox EMPTY = new Outbox(0, List.of());
  private static final int MAX_MESSAGE = 2000;

  Outbox add(Instant now, String step, String message, @Nullable Act act) {
    Event event = new Event(last + 1, now, step, Names.oneLine(message, MAX_MESSAGE), act);
    return new Outbox(last + 1, Lists.plus(events, event));
  }

  public Outbox emptied() {
    return new Outbox(last, List.of());
  }
}
