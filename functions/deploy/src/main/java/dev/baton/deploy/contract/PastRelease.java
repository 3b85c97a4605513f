package dev.baton.deploy.contract;

import dev.baton.shared.Refusal;
import dev.baton.shared.state.RecordType;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An entry in an app's history, with all that a rollback needs.
 *
 * @param pinnedImage absent for machines made of containers
 */
public record PastRelease(
    Release release, String requestedBy, @Nullable String pinnedImage, Spec spec)
    implements Stored {

  public static final RecordType<PastRelease> TYPE =
      new RecordType<>("fly-release", PastRelease.class, 1, Kinds.QUEUE);

  public static String name(String app, long number) {
    return String.format(Locale.ROOT, "%s/%010d", app, number);
  }

  static Optional<PastRelease> find(Table table, String app, long number) {
    return TYPE.find(table, name(app, number));
  }

  /** As {@link #find}, but refuses a number that is not in the history. */
  static PastRelease require(Table table, String app, long number) {
    return find(table, app, number).orElseThrow(() -> unknown(app, Long.toString(number)));
  }

  static Refusal unknown(String app, String which) {
    return Refusal.unknown(
        "unknown_release",
        "%s has no release %s: see `baton releases %s`".formatted(app, which, app));
  }

  /** The entry of the app's current release, if it has one. */
  static Optional<PastRelease> current(Table table, String app) {
    return Optional.ofNullable(FlyApp.read(table, app).release())
        .flatMap(release -> find(table, app, release.number()));
  }

  /** Up to {@code limit} of those below a number, newest first. */
  static List<PastRelease> below(Table table, String app, long number, int limit) {
    return TYPE.rows(table, Store.Order.DESCENDING, name(app, number), limit).items().stream()
        .filter(row -> row.key().sort().startsWith(app + "/"))
        .flatMap(row -> TYPE.open(row.value()).stream())
        .toList();
  }
}
