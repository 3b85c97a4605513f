package dev.baton.shared.engine;

import dev.baton.shared.Names;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Event;
import dev.baton.shared.state.Expired;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads operations, putting together what their items and their claims know. */
public final class Operations {
  private final Table table;

  /**
   * An operation at one moment.
   *
   * @param run present while it holds its claim
   */
  public record Snapshot(Operation operation, Optional<Run> run) {
    public OperationView view() {
      return OperationView.of(operation, run);
    }

    /** Whether it holds its claim, or has run to its end. */
    public boolean hasStarted() {
      return run.isPresent() || operation.stage() == Operation.Stage.ENDED;
    }
  }

  public Operations(Platform platform) {
    this.table = new Table(platform);
  }

  public Snapshot get(String id) {
    return find(id).orElseThrow(() -> unknown(id));
  }

  public Optional<Snapshot> find(String id) {
    if (!isId(id)) {
      return Optional.empty();
    }
    return Operation.find(table, id).flatMap(row -> snapshot(row.value()));
  }

  /** Those that started, newest first. A page may be short, or empty, and still not be the last. */
  public Page<OperationView> list(@Nullable String app, @Nullable String after, int limit) {
    return views(new Listings(table).list(app, after, limit));
  }

  /** As {@link #list}, for several apps together. */
  public Page<OperationView> listOf(List<String> apps, @Nullable String after, int limit) {
    Listings listings = new Listings(table);
    List<Row<Listings.Entry>> newest =
        apps.stream()
            .flatMap(app -> listings.list(app, after, limit + 1).items().stream())
            .sorted(Comparator.comparing((Row<?> row) -> row.key().sort()).reversed())
            .toList();
    return views(
        newest.size() > limit
            ? new Page<>(newest.subList(0, limit), newest.get(limit - 1).key().sort())
            : new Page<>(newest, null));
  }

  private Page<OperationView> views(Page<Row<Listings.Entry>> entries) {
    List<OperationView> views = new ArrayList<>();
    for (Row<Listings.Entry> entry : entries.items()) {
      find(entry.value().operation())
          .filter(Snapshot::hasStarted)
          .filter(found -> found.operation().requestedAt().equals(entry.value().requestedAt()))
          .ifPresent(found -> views.add(found.view()));
    }
    return new Page<>(views, entries.next());
  }

  public List<OperationView> inProgress(Admission admission) {
    return admission.registrations().stream()
        .map(registration -> registration.pin().operation())
        .distinct()
        .flatMap(id -> find(id).stream())
        .filter(found -> found.run().filter(run -> run.outcome() == null).isPresent())
        .map(Snapshot::view)
        .toList();
  }

  public List<Event> events(String id, long after, int limit) {
    return new Timeline(table)
        .after(id, get(id).run(), after, limit).stream().map(Event::line).toList();
  }

  public Steps steps(String id) {
    Snapshot snapshot = get(id);
    return Steps.of(
        snapshot, new Timeline(table).after(id, snapshot.run(), 0, Steps.MAX_EVENTS + 1));
  }

  private Optional<Snapshot> snapshot(Operation operation) {
    if (operation.outcome() != null) {
      return Optional.of(new Snapshot(operation, Optional.empty()));
    }
    Optional<Run> run = Claim.read(table, operation.pin().resource()).value().runOf(operation.id());
    if (run.isPresent()) {
      return Optional.of(new Snapshot(operation, run));
    }
    // It has not started yet, or it ended between the two reads.
    return Operation.find(table, operation.id()).map(row -> new Snapshot(row.value(), run));
  }

  private Refusal unknown(String id) {
    boolean expired = isId(id) && Expired.find(table, id).isPresent();
    String what =
        expired
            ? id + " ended long ago and has expired"
            : "there is no operation " + Names.quote(id);
    return Refusal.unknown("unknown_operation", what + ": see `baton op list`");
  }

  private static boolean isId(String text) {
    return text.matches("op-[0-9a-f]{20}");
  }
}
