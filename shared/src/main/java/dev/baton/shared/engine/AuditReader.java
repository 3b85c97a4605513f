package dev.baton.shared.engine;

import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.AuditEntry;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the audit: its own entries, merged with the starts that the listings tell of. */
public final class AuditReader {
  /** The most that one page reads of the entries, and of the listing. */
  public static final int MAX_SCANNED = 500;

  /** The most operations that one page looks up. */
  public static final int MAX_LOOKUPS = 100;

  private static final Duration SKEW = Duration.ofMinutes(5);

  private final Table table;
  private final Operations operations;

  /**
   * Which entries are wanted. Both times are included.
   *
   * @param app only chooses the listing to read
   * @param operation only narrows the times
   * @param wanted the whole test of an act
   */
  public record Query(
      @Nullable Instant since,
      @Nullable Instant until,
      @Nullable String app,
      @Nullable String operation,
      Predicate<Act> wanted) {}

  /** An entry, under an id that is also a cursor. */
  public record Line(String id, AuditEntry entry) {}

  /** One of the two is present. */
  private record Candidate(@Nullable AuditEntry entry, Listings.@Nullable Entry listed) {}

  public AuditReader(Platform platform) {
    this.table = new Table(platform);
    this.operations = new Operations(platform);
  }

  /** Newest first. A page may be short, or empty, and still not be the last. */
  public Page<Line> page(Query query, @Nullable String cursor, int limit) {
    Optional<OperationView> about =
        Optional.ofNullable(query.operation())
            .flatMap(operations::find)
            .map(Operations.Snapshot::view);
    String floor =
        Stream.concat(
                Stream.ofNullable(query.since()),
                about.map(it -> it.requestedAt().minus(SKEW)).stream())
            .map(Audit::sortOf)
            .max(Comparator.naturalOrder())
            .orElse("");
    Stream<String> ends =
        Stream.concat(
                Stream.ofNullable(query.until()),
                about.map(OperationView::endedAt).map(it -> it.plus(SKEW)).stream())
            .map(it -> Audit.sortOf(it.plusMillis(1)));
    String after =
        Stream.concat(ends, Stream.ofNullable(cursor)).min(Comparator.naturalOrder()).orElse(null);
    return read(query, after, floor, limit);
  }

  private Page<Line> read(Query query, @Nullable String after, String floor, int limit) {
    Page<Row<Listings.Entry>> starts = new Listings(table).list(query.app(), after, MAX_SCANNED);
    Page<Row<AuditEntry>> entries =
        table.list(AuditEntry.TYPE, Audit.PARTITION, Store.Order.DESCENDING, after, MAX_SCANNED);
    NavigableMap<String, Candidate> merged = new TreeMap<>();
    starts.items().forEach(row -> merged.put(row.key().sort(), new Candidate(null, row.value())));
    entries.items().forEach(row -> merged.put(row.key().sort(), new Candidate(row.value(), null)));
    // Below this, one of the two has items that were not read.
    Optional<String> horizon =
        Stream.concat(Stream.ofNullable(starts.next()), Stream.ofNullable(entries.next()))
            .max(Comparator.naturalOrder())
            .filter(it -> it.compareTo(floor) > 0);

    List<Line> lines = new ArrayList<>();
    int lookups = 0;
    String last = null;
    for (var next : merged.tailMap(horizon.orElse(floor), true).descendingMap().entrySet()) {
      if (lines.size() == limit || lookups == MAX_LOOKUPS) {
        return new Page<>(lines, last);
      }
      last = next.getKey();
      Optional<AuditEntry> entry = Optional.ofNullable(next.getValue().entry());
      Listings.Entry listed = next.getValue().listed();
      if (listed != null && listed.mayBeAudited(query.wanted())) {
        lookups++;
        entry = start(listed);
      }
      entry
          .filter(it -> query.wanted().test(it.act()))
          .ifPresent(it -> lines.add(new Line(next.getKey(), it)));
    }
    return new Page<>(lines, horizon.orElse(null));
  }

  /** Of the listings of one operation, only that of its latest attempt counts. */
  private Optional<AuditEntry> start(Listings.Entry listed) {
    return operations
        .find(listed.operation())
        .filter(it -> it.operation().requestedAt().equals(listed.requestedAt()))
        .flatMap(Audit::startOf);
  }
}
