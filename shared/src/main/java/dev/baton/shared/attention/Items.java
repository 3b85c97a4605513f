package dev.baton.shared.attention;

import dev.baton.shared.Platform;
import dev.baton.shared.Unreadable;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.Flag;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Asks whoever knows a sort of item what one of them gives cause for. */
final class Items {
  private final Platform platform;
  private final Table table;
  private final Map<String, Watched> records = new TreeMap<>();

  private record Watched(Watch watch, int format) {}

  /**
   * One item, as it was read.
   *
   * @param flagged whether it is worth another look
   */
  record Sight(long version, boolean flagged, List<Concern> concerns) {
    /**
     * A flag stays while the write that it announced can still land. Of the others, one is enough.
     *
     * @param flags read before the item was
     */
    List<Row<Flag>> spent(List<Row<Flag>> flags) {
      long newest = flags.stream().mapToLong(flag -> flag.value().version()).max().orElse(0);
      return flags.stream()
          .filter(flag -> flag.value().version() != version)
          .filter(flag -> !flagged || flag.value().version() != newest)
          .toList();
    }
  }

  Items(Platform platform, List<Watch> watches) {
    this.platform = platform;
    this.table = new Table(platform);
    for (Watch watch : watches) {
      watch.records().forEach(it -> records.put(it.partition(), new Watched(watch, it.format())));
    }
  }

  /** Those that kinds keep their records in. */
  List<String> recordPartitions() {
    return List.copyOf(records.keySet());
  }

  boolean warnsOfDueTime(Key key) {
    Watched watched = records.get(key.partition());
    return watched != null && watched.watch().warnsOfDueTimes();
  }

  /** A key that this release knows nothing of keeps its flag, for the release that does. */
  Sight read(Key key) {
    try {
      if (key.partition().startsWith(Admission.PARTITION)) {
        Row<Admission> admission = Admission.read(table, key.sort());
        return sight(admission, FreezeConcerns.of(admission.value(), platform.now()));
      }
      Watched watched = records.get(key.partition());
      if (watched == null) {
        return new Sight(-1, true, List.of());
      }
      Row<Envelope> record = table.read(Envelope.type(watched.format()), key, Envelope.EMPTY);
      return sight(record, watched.watch().ofRecord(record));
    } catch (Unreadable | IllegalArgumentException e) {
      return new Sight(-1, true, List.of(Concern.unreadable(key)));
    }
  }

  /** One item that cannot be understood must not hide the others. */
  static List<Concern> unlessUnreadable(Key key, Supplier<List<Concern>> look) {
    try {
      return look.get();
    } catch (Unreadable | IllegalArgumentException e) {
      return List.of(Concern.unreadable(key));
    }
  }

  private Sight sight(Row<?> row, List<Concern> concerns) {
    Instant until = row.value().flaggedUntil();
    boolean flagged = !concerns.isEmpty() || (until != null && platform.now().isBefore(until));
    return new Sight(row.version(), flagged, concerns);
  }
}
