package dev.baton.terraform.contract.record;

import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Attachments;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.RecordType;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.model.State;
import dev.baton.terraform.contract.order.Kinds;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads runs, and makes the writes that come from outside an operation's steps. */
public final class Deployments {
  public static final String PARTITION = Deployment.TYPE.partition();

  private final Platform platform;
  private final Table table;

  public Deployments(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  public Optional<Deployment> find(String name) {
    return open(Deployment.TYPE.read(table, name).value());
  }

  public Deployment get(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  public Claim claim(String name) {
    return Claim.read(table, Kinds.resource(name)).value();
  }

  /** By name. A page may be short and not be the last. */
  public Page<Deployment> list(@Nullable String app, @Nullable String after, int limit) {
    RecordType<?> type = app == null ? Deployment.TYPE : Listed.of(app);
    Page<Row<Envelope>> page = type.rows(table, Store.Order.ASCENDING, after, limit);
    return new Page<>(
        page.items().stream()
            .flatMap(row -> (app == null ? open(row.value()) : find(row.key().sort())).stream())
            .filter(run -> app == null || run.app().equals(app))
            .toList(),
        page.next());
  }

  public List<String> liveNames(String app) {
    RecordType<Listed> type = Listed.of(app);
    return type.rows(table).stream()
        .filter(row -> type.open(row.value()).filter(Listed::live).isPresent())
        .map(row -> row.key().sort())
        .toList();
  }

  /**
   * Changes a run. The change is asked after the record has been read, so whoever withdraws a
   * permission that it checks, and then calls {@link #shutOut}, has seen the last of its writes.
   */
  public Deployment change(String name, UnaryOperator<Deployment> change) {
    Row<Envelope> row =
        table.update(
            () -> Deployment.TYPE.read(table, name),
            stored -> {
              Deployment before = open(stored).orElseThrow(() -> unknown(name));
              Deployment after = change.apply(before);
              return after.equals(before) ? stored : Deployment.TYPE.seal(stored, after);
            });
    return open(row.value()).orElseThrow();
  }

  /** Moves the record on by one version, so that no write that is under way can land later. */
  public void shutOut(String name) {
    Row<Envelope> read = Deployment.TYPE.read(table, name);
    table.write(read, read.value());
  }

  /** For use inside a change: keeps the present version, and puts the next in its place. */
  public Deployment withNext(Deployment run, Folder folder, State state, String by) {
    Version old = run.state();
    table.putOnce(Version.TYPE, versionKey(run, old.number()), old);
    return run.with(new Version(old.number() + 1, folder, state, platform.now(), by));
  }

  public Optional<Version> version(Deployment run, long number) {
    return number == run.state().number()
        ? Optional.of(run.state())
        : table
            .find(Version.TYPE, versionKey(run, number))
            .map(Row::value)
            .filter(it -> it.expiredAt() == null);
  }

  /** Those with a number below {@code below}, newest first. */
  public List<Version> versions(Deployment run, long below, int limit) {
    Key from = versionKey(run, Math.min(below, run.state().number()));
    Stream<Version> earlier =
        table
            .list(Version.TYPE, from.partition(), Store.Order.DESCENDING, from.sort(), limit)
            .items()
            .stream()
            .map(Row::value)
            .filter(it -> it.expiredAt() == null);
    return Stream.concat(Stream.of(run.state()).filter(it -> it.number() < below), earlier)
        .limit(limit)
        .toList();
  }

  /** Every version before the run's present one, oldest first, with those that are expiring. */
  public List<Row<Version>> earlier(Deployment run) {
    return table.all(Version.TYPE, versionsOf(run)).stream()
        .filter(row -> row.value().number() < run.state().number())
        .toList();
  }

  /** Has the items of a run's versions go when this operation expires. */
  public void attachVersions(Deployment run, String operation) {
    new Attachments(table).add(operation, versionsOf(run));
  }

  private static String versionsOf(Deployment run) {
    return "run-state#" + run.id();
  }

  private static Key versionKey(Deployment run, long number) {
    return new Key(versionsOf(run), HexFormat.of().toHexDigits(number));
  }

  private static Optional<Deployment> open(Envelope envelope) {
    return Deployment.TYPE.open(envelope).filter(run -> run.status() != Status.FORGOTTEN);
  }

  private static Refusal unknown(String name) {
    return Refusal.unknown("unknown_run", "there is no run " + name + ": see `baton run list`");
  }
}
