package dev.baton.shared.box;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.box.wire.Poll;
import dev.baton.shared.plane.PlaneState;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * When an agent last polled, and what it said. It is the agent's own word, so it is kept apart from
 * the signed entry and decides nothing but what to wait for.
 */
public record Presence(String enrollment, Instant lastSeen, Poll said) implements Stored {
  private static final ItemType<Presence> TYPE = new ItemType<>(Presence.class, 1);

  /** Most polls write nothing, so {@code lastSeen} may lag by this much. */
  private static final Duration REFRESH = Duration.ofSeconds(30);

  private static final Duration REFRESH_NEWS = Duration.ofSeconds(1);
  private static final Duration GRACE = REFRESH.plusSeconds(15);
  private static final int MISSED_POLLS = 3;

  /** That of the box's current enrollment. */
  public static Optional<Presence> of(Table table, Box box) {
    Box.Enrollment current = box.enrollment();
    return table
        .find(TYPE, key(box.name()))
        .map(Row::value)
        .filter(presence -> current != null && presence.enrollment.equals(current.id()));
  }

  /**
   * Whether a box that has joined has missed several polls. Silent is not the same as off.
   *
   * @param now to decide anything, a time from before the presence was read
   */
  public static boolean isSilent(Box box, Optional<Presence> presence, Instant now) {
    Box.Enrollment enrollment = box.enrollment();
    return enrollment != null
        && now.isAfter(presence.map(Presence::silentAt).orElse(enrollment.joinedAt().plus(GRACE)));
  }

  /** The same, but a box is not blamed for a halt, in which it was turned away. */
  public static boolean isMissed(Table table, Box box, Optional<Presence> presence, Instant now) {
    if (!isSilent(box, presence, now)) {
      return false;
    }
    Instant resumed = PlaneState.read(table).value().resumedAt();
    Duration patience =
        presence.map(it -> Duration.between(it.lastSeen, it.silentAt())).orElse(GRACE);
    return resumed == null || now.isAfter(resumed.plus(patience));
  }

  /** Notes a poll, and tells whether the box had been silent. Of two at once, one is kept. */
  static boolean note(Table table, Box box, Poll poll, Instant now) {
    Presence fresh = new Presence(requireNonNull(box.enrollment()).id(), now, poll);
    Row<Presence> row = table.read(TYPE, key(box.name()), fresh);
    Optional<Presence> before =
        Optional.of(row.value())
            .filter(it -> row.version() > 0 && it.enrollment.equals(fresh.enrollment));
    if (before
        .filter(it -> now.isBefore(it.lastSeen.plus(it.said.equals(poll) ? REFRESH : REFRESH_NEWS)))
        .isEmpty()) {
      table.write(row, fresh);
    }
    return isSilent(box, before, now);
  }

  private Instant silentAt() {
    return lastSeen.plus(said.interval().multipliedBy(MISSED_POLLS)).plus(GRACE);
  }

  public static Key key(String box) {
    return new Key("presence#" + box, "presence");
  }
}
