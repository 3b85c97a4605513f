package dev.baton.shared.engine;

import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.AuditEntry;
import dev.baton.shared.state.AuditEntry.Fate;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The entry of one request whose act cannot carry it: written as unknown before the act, and
 * settled afterwards. A repeat shares the entry unless something else has been done to its subject.
 */
public final class AuditAhead {
  private static final int LOOK_BACK = 50;
  private static final int ATTEMPTS = 3;
  private static final Duration REPEAT_WITHIN = Duration.ofHours(1);

  /** With no key, only its timing tells a client that lost the answer from one that asks anew. */
  private static final Duration UNKEYED_REPEAT_WITHIN = Duration.ofMinutes(1);

  private static final Duration SKEW = Duration.ofSeconds(5);

  private final Platform platform;
  private final Table table;
  private final Act act;
  private final boolean keyed;
  private final String request;
  private @Nullable Row<AuditEntry> entry;

  /** Takes the request's idempotency key, if it has one. */
  public AuditAhead(Platform platform, Act act, @Nullable String key) {
    this.platform = platform;
    this.table = new Table(platform);
    this.act = act;
    this.keyed = key != null;
    this.request = Hashes.sha256(Json.write(act) + key).substring(0, 32);
  }

  /** Once this returns there is an entry, and the act may go ahead. */
  public void begin() {
    if (entry == null) {
      entry = write(Fate.UNKNOWN, latest());
    }
  }

  /** The same for an act that is new each time, which needs no right to list the table. */
  public void beginAnew() {
    entry = write(Fate.UNKNOWN, List.of());
  }

  /** For an act that only hands something out, just before it does. */
  public void handOut() {
    entry = write(Fate.DONE, latest());
  }

  /** If the request wrote nothing, it may still be the repeat of one that died after its act. */
  public void done(Map<String, String> details) {
    Optional.ofNullable(entry)
        .or(() -> earlier(latest()))
        .ifPresent(row -> settle(row, it -> it.settled(it.act().with(details), Fate.DONE)));
  }

  /** A refusal says nothing of another sending that shares the entry. */
  public void refused() {
    if (entry != null) {
      settle(entry, it -> it.repeats() == null ? it.settled(act, Fate.REFUSED) : it);
    }
  }

  private Row<AuditEntry> write(Fate fate, List<Row<AuditEntry>> latest) {
    AuditEntry fresh = new AuditEntry(after(latest), act, fate, null, request, null);
    return earlier(latest)
        .flatMap(row -> table.write(row, row.value().repeated(platform.now())))
        .or(
            () ->
                table.write(
                    Row.absent(AuditEntry.TYPE, Audit.key(fresh.at(), platform.newId()), fresh),
                    fresh))
        .orElseThrow(() -> new StoreException("the audit's entry was not acknowledged"));
  }

  /** If it keeps losing to repeats of the request, the last of those settles the entry. */
  private void settle(Row<AuditEntry> known, UnaryOperator<AuditEntry> change) {
    Optional<Row<AuditEntry>> row = Optional.of(known);
    for (int attempt = 0; attempt < ATTEMPTS && row.isPresent(); attempt++) {
      AuditEntry settled = change.apply(row.get().value());
      if (settled.equals(row.get().value()) || table.write(row.get(), settled).isPresent()) {
        return;
      }
      row = table.find(AuditEntry.TYPE, known.key());
    }
  }

  private List<Row<AuditEntry>> latest() {
    return table
        .list(AuditEntry.TYPE, Audit.PARTITION, Store.Order.DESCENDING, null, LOOK_BACK)
        .items();
  }

  private Optional<Row<AuditEntry>> earlier(List<Row<AuditEntry>> latest) {
    return latest.stream()
        .filter(row -> row.value().act().subject().equals(act.subject()))
        .filter(row -> Objects.equals(row.value().act().app(), act.app()))
        .findFirst()
        .filter(row -> isRepeatOf(row.value()));
  }

  private boolean isRepeatOf(AuditEntry first) {
    Duration within =
        keyed || first.outcome() == Fate.UNKNOWN ? REPEAT_WITHIN : UNKEYED_REPEAT_WITHIN;
    return request.equals(first.request())
        && first.outcome() != Fate.REFUSED
        && first.at().plus(within).isAfter(platform.now());
  }

  /** Keeps acts in order although they fall in one millisecond, or clocks differ a little. */
  private Instant after(List<Row<AuditEntry>> latest) {
    Instant now = platform.now();
    return latest.stream()
        .map(row -> row.value().at().plusMillis(1))
        .filter(next -> next.isAfter(now) && next.isBefore(now.plus(SKEW)))
        .findFirst()
        .orElse(now);
  }
}
