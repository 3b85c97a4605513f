package dev.baton.shared.engine;

import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Pin;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.Optional;

/** Settles whether a start has happened or never will, without trusting a clock. */
final class Pins {
  private final Table table;

  Pins(Table table) {
    this.table = table;
  }

  /**
   * Makes sure that the pin cannot start its operation from now on, and then drops its
   * registration, unless the start stands.
   *
   * @return true if the operation holds the claim. False also covers one that has run and ended,
   *     which its operation item shows.
   */
  boolean voidUnlessStarted(Pin pin) {
    Optional<Run> run = passPin(pin).runOf(pin.operation());
    if (run.filter(started -> started.pin().equals(pin)).isEmpty()) {
      drop(pin);
    }
    return run.isPresent();
  }

  /**
   * Refuses a pending operation, or marks it started if it has.
   *
   * @param read read before the pin is voided: an operation that runs and ends meanwhile changes
   *     the item, so that this write fails
   * @return true if it is now refused; otherwise the caller starts over
   */
  boolean refuseUnlessStarted(Row<Operation> read, Cause why, Instant now) {
    Operation pending = read.value();
    boolean started = voidUnlessStarted(pending.pin());
    if (!started) {
      // Its request may have died before listing it, and only what is listed expires.
      new Listings(table).add(pending);
    }
    Operation settled = started ? pending.started() : pending.refused(why, now);
    return table.write(read, settled).isPresent() && !started;
  }

  void drop(Pin pin) {
    for (String name : pin.admissions()) {
      table.update(() -> Admission.read(table, name), admission -> admission.without(pin));
    }
  }

  /** Rewrites the claim unchanged, or creates it free, if it is still at the pinned version. */
  private Claim passPin(Pin pin) {
    Row<Claim> claim = Claim.read(table, pin.resource());
    if (claim.version() == pin.claimVersion() && table.write(claim, claim.value()).isEmpty()) {
      return Claim.read(table, pin.resource()).value();
    }
    return claim.value();
  }
}
