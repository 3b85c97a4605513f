package dev.baton.shared.engine;

import dev.baton.shared.Platform;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.AuditEntry;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;

/** Writes the entries of acts that are known to have happened. Anyone may repeat any of it. */
public final class Audit {
  /** Holds every entry, by time. */
  public static final String PARTITION = "audit";

  public static final Duration KEPT = Duration.ofDays(400);

  private final Table table;

  public Audit(Platform platform) {
    this(new Table(platform));
  }

  Audit(Table table) {
    this.table = table;
  }

  /**
   * Writes one entry for each time and id.
   *
   * @param id lower-case letters, digits, dots and hyphens
   */
  public void record(Act act, Instant at, String id) {
    table.putOnce(AuditEntry.TYPE, key(at, id), AuditEntry.done(at, act));
  }

  /** Gives a start an entry of its own, before its operation and its listings are deleted. */
  public void preserve(Operation operation) {
    startOf(new Operations.Snapshot(operation, Optional.empty()))
        .filter(entry -> entry.outcome() == AuditEntry.Fate.DONE)
        .ifPresent(entry -> table.putOnce(AuditEntry.TYPE, key(entry.at(), operation.id()), entry));
  }

  /** Writes the entries that ride in the run's outbox. */
  void flush(Run run) {
    run.outbox()
        .events()
        .forEach(
            event ->
                Optional.ofNullable(event.act())
                    .ifPresent(
                        act ->
                            record(
                                act, event.at(), "%s.%06x".formatted(run.id(), event.sequence()))));
  }

  /** Empty if the operation is routine, or is known never to have started. */
  static Optional<AuditEntry> startOf(Operations.Snapshot found) {
    Operation operation = found.operation();
    if (operation.order().has(Order.Trait.ROUTINE)
        || operation.stage() == Operation.Stage.REFUSED) {
      return Optional.empty();
    }
    boolean started = found.run().isPresent() || operation.stage() != Operation.Stage.PENDING;
    return Optional.of(
        new AuditEntry(
            operation.requestedAt(),
            actOf(operation),
            started ? AuditEntry.Fate.DONE : AuditEntry.Fate.UNKNOWN,
            started ? found.view().state().json() : null,
            null,
            null));
  }

  static Act actOf(Operation operation) {
    Order order = operation.order();
    return Act.on(operation.pin(), order.requestedBy(), order.kind().name());
  }

  /** A start has the same sort key here as in the listings. */
  static Key key(Instant at, String id) {
    return new Key(PARTITION, sortOf(at) + id);
  }

  /** Sorts below every entry of that millisecond, and above every earlier one. */
  static String sortOf(Instant at) {
    return HexFormat.of().toHexDigits(Math.max(0, at.toEpochMilli()));
  }
}
