package dev.baton.shared.state;

import static java.util.Objects.requireNonNullElse;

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
 * @param trail what the next event is to carry
 */
public record Outbox(long last, List<Event> events, @Nullable Trail trail) {
  static final Outbox EMPTY = new Outbox(0, List.of(), null);

  private static final int MAX_MESSAGE = 2000;

  /** One with no trail. */
  public Outbox(long last, List<Event> events) {
    this(last, events, null);
  }

  Outbox add(Instant now, String step, String message, @Nullable Act act) {
    Event event = new Event(last + 1, now, step, Names.oneLine(message, MAX_MESSAGE), act, trail);
    return new Outbox(last + 1, Lists.plus(events, event), untold().told().orNull());
  }

  public Outbox emptied() {
    return new Outbox(last, List.of(), trail);
  }

  /** Counts another try of the step, after one that failed or whose worker stopped. */
  public Outbox retried() {
    return new Outbox(last, events, untold().retried());
  }

  /** Notes the end of a step. */
  public Outbox left(Position from, Position to, Instant now) {
    return new Outbox(last, events, untold().leave(from, to, now));
  }

  public Trail untold() {
    return requireNonNullElse(trail, Trail.EMPTY);
  }
}
