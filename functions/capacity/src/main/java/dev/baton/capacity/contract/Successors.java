package dev.baton.capacity.contract;

import dev.baton.capacity.contract.record.Successor;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.AuditAhead;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.Order;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and writes the one successor that a name can have. */
record Successors(Platform platform) {
  private static final int ATTEMPTS = 10;

  Row<Envelope> read(String name) {
    return Successor.TYPE.read(new Table(platform), name);
  }

  Optional<Successor> find(String name) {
    return Successor.TYPE.open(read(name).value());
  }

  /** The successor, if it has neither started nor been dropped. */
  Optional<Successor> waiting(Row<Envelope> row) {
    return Successor.TYPE
        .open(row.value())
        .filter(it -> it.dueAt() != null && !new Keys(platform).hasStarted(it.operation()));
  }

  /** Stores it if the record is still as read. The key of the one before stays spent. */
  void put(Row<Envelope> read, Successor successor) {
    Successor.TYPE
        .open(read.value())
        .ifPresent(before -> new Keys(platform).join(before.order(), before.operation()));
    if (new Table(platform).write(read, Successor.TYPE.seal(read.value(), successor)).isEmpty()) {
      throw changing(successor.ask().name());
    }
  }

  /** Notes that it has started, or why it will not, unless another has taken its place. */
  void settle(Successor successor, @Nullable Cause cause) {
    new Table(platform)
        .update(
            () -> read(successor.ask().name()),
            stored ->
                Successor.TYPE
                    .open(stored)
                    .filter(it -> it.operation().equals(successor.operation()))
                    .map(it -> Successor.TYPE.seal(stored, it.settled(cause)))
                    .orElse(stored));
  }

  /** Drops whichever waits. It writes in any case, so that one on its way cannot land later. */
  void callOff(String name, String by, String why) {
    Cause cause = new Cause("called_off", why);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Row<Envelope> row = read(name);
      Optional<Successor> waiting = waiting(row);
      Optional<AuditAhead> entry = waiting.map(it -> entryOfCallingOff(it, by, why));
      entry.ifPresent(AuditAhead::begin);
      Envelope after =
          waiting
              .map(it -> Successor.TYPE.seal(row.value(), it.settled(cause)))
              .orElse(row.value());
      if (new Table(platform).write(row, after).isPresent()) {
        entry.ifPresent(it -> it.done(Map.of()));
        return;
      }
    }
    throw changing(name);
  }

  /** No signal tells of it: the replacement's own abort stands, so a later one changes nothing. */
  private AuditAhead entryOfCallingOff(Successor successor, String by, String why) {
    Order order = successor.order();
    Map<String, String> details = Map.of("successor", successor.operation());
    return new AuditAhead(
        platform,
        new Act(
            by,
            "capacity-call-off",
            order.app(),
            order.resource(),
            successor.replaces(),
            why,
            details),
        order.key());
  }

  private static Refusal changing(String name) {
    return Refusal.notYet(Kinds.resource(name) + " keeps changing");
  }
}
