package dev.baton.shared.plane;

import dev.baton.shared.Platform;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.util.Optional;

/**
 * Tells whether the plane is halted, in which case a function changes nothing and sends nothing.
 */
public final class Halts {
  /** Several times what it takes a plane to come to a stop. */
  private static final Duration ABANDONED_AFTER = Duration.ofMinutes(5);

  private final Platform platform;
  private final Table table;
  private volatile String knownHome = "";

  public Halts(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  public Row<PlaneState> read() {
    return PlaneState.read(table);
  }

  /** One consistent read. */
  public Optional<Halt> current() {
    return haltOf(read().value());
  }

  public boolean isHalted() {
    return current().isPresent();
  }

  /** A restored table is halted before anyone has written that it is. */
  public Optional<Halt> haltOf(PlaneState state) {
    return state.halt() != null || state.belongsIn(platform.store().name())
        ? Optional.ofNullable(state.halt())
        : Optional.of(Halt.beginning("restored", Halt.Stage.RESTORED, "reaper", platform.now()));
  }

  /** Whether the table is the one that its state was written in. After a yes it reads no more. */
  public boolean isAtHome() {
    String name = platform.store().name();
    if (!name.equals(knownHome) && read().value().belongsIn(name)) {
      knownHome = name;
    }
    return name.equals(knownHome);
  }

  /**
   * For the start of a sweep: notes the table's name if none is noted, and lifts a halt that was
   * abandoned before it had let anything in or out.
   *
   * @return whether the plane is halted
   */
  public boolean tend() {
    return haltOf(table.update(this::read, this::tended).value()).isPresent();
  }

  private PlaneState tended(PlaneState state) {
    String name = platform.store().name();
    Halt halt = state.halt();
    boolean abandoned =
        halt != null
            && halt.is(Halt.Stage.STOPPING_TO_EXPORT, Halt.Stage.STOPPING_TO_IMPORT)
            && platform.now().isAfter(halt.at().plus(ABANDONED_AFTER));
    PlaneState next = abandoned ? state.resumed(platform.now()) : state;
    return state.home() == null && !name.isEmpty()
        ? new PlaneState(name, next.floor(), next.halt(), next.resumedAt())
        : next;
  }
}
