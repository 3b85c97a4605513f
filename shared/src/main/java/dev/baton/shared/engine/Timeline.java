package dev.baton.shared.engine;

import dev.baton.shared.state.Event;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Table;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** An operation's events, one item each. */
final class Timeline {
  private final Table table;

  Timeline(Table table) {
    this.table = table;
  }

  /** Gives the events in the run's outbox their own items. */
  void flush(Run run) {
    for (Event event : run.outbox().events()) {
      table.putOnce(
          Event.TYPE, new Key(partition(run.id()), sort(event.sequence())), event.withoutAct());
    }
    new Audit(table).flush(run);
  }

  /**
   * Lists the events beyond a sequence.
   *
   * @param run read before this call, so that an event on its way out of the outbox is not missed
   */
  List<Event> after(String operation, Optional<Run> run, long sequence, int limit) {
    TreeMap<Long, Event> events = new TreeMap<>();
    run.ifPresent(
        it ->
            it.outbox()
                .events()
                .forEach(event -> events.put(event.sequence(), event.withoutAct())));
    table
        .list(Event.TYPE, partition(operation), Store.Order.ASCENDING, sort(sequence), limit)
        .items()
        .forEach(row -> events.put(row.value().sequence(), row.value()));
    return events.tailMap(sequence, false).values().stream().limit(limit).toList();
  }

  static String partition(String operation) {
    return "timeline#" + operation;
  }

  private static String sort(long sequence) {
    return HexFormat.of().toHexDigits(sequence);
  }
}
