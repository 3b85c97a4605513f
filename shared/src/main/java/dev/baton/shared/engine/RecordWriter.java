package dev.baton.shared.engine;

import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Effect;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.RecordType;
import dev.baton.shared.step.Records;
import dev.baton.shared.store.StoreException;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Writes records as journalled effects. The journal names the one version on which the write can
 * land, so a successor can always shut it out, and the write leaves a mark by which a successor
 * knows that it landed.
 */
final class RecordWriter implements Records {
  private static final int CONFLICTS = 10;
  private static final int MANY_MARKS = 50;

  private final Table table;
  private final Shift shift;

  RecordWriter(Table table, Shift shift) {
    this.table = table;
    this.shift = shift;
  }

  @Override
  public <T extends Stored> Optional<T> read(RecordType<T> type, String name) {
    return type.find(table, name);
  }

  @Override
  public <T extends Stored> T change(
      RecordType<T> type, String name, Function<Optional<T>, T> change) {
    String resource = shift.order().resource();
    String mark = shift.operationId() + "/" + shift.position().step();
    String id = "write:" + type.name() + "/" + name;
    fenceOffLostWrites();
    for (int attempt = 0; attempt < CONFLICTS; attempt++) {
      Row<Envelope> read = type.read(table, name);
      // Not the item's write id: that is gone as soon as anyone else writes the record.
      if (mark.equals(read.value().marks().get(resource))) {
        return type.open(read.value()).orElseThrow();
      }
      T value = change.apply(type.open(read.value()));
      var write = new Effect.RecordWrite(read.key(), type.format(), read.version());
      shift.begin(new Effect(id, read.key().toString(), shift.now(), write));
      boolean landed =
          table
              .write(read, type.seal(withFewMarks(read.value()), value).marked(resource, mark))
              .isPresent();
      // Either way the record has left the journalled version.
      shift.settle(id);
      if (landed) {
        return value;
      }
    }
    throw new StoreException("too many writers are changing " + type.key(name));
  }

  /** A mark matters only while its operation runs, so a record with many writers sheds the rest. */
  private Envelope withFewMarks(Envelope envelope) {
    if (envelope.marks().size() < MANY_MARKS) {
      return envelope;
    }
    Map<String, String> live = new TreeMap<>(envelope.marks());
    live.entrySet()
        .removeIf(
            mark ->
                Claim.read(table, mark.getKey())
                    .value()
                    .runOf(mark.getValue().split("/", 2)[0])
                    .isEmpty());
    return new Envelope(envelope.content(), live, envelope.queue(), envelope.dueAt());
  }

  /** Settles each uncertain record write: it has landed, or from now on it cannot. */
  void fenceOffLostWrites() {
    for (Effect effect : shift.uncertain()) {
      Effect.RecordWrite write = effect.record();
      if (write != null) {
        Row<Envelope> read = table.read(Envelope.type(write.format()), write.key(), Envelope.EMPTY);
        if (read.version() == write.version()) {
          table.write(read, read.value());
        }
        shift.settle(effect.id());
      }
    }
  }
}
