package dev.baton.move.contract.record;

import dev.baton.move.contract.Kinds;
import dev.baton.shared.Json;
import dev.baton.shared.Page;
import dev.baton.shared.Refusal;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads instances. */
public record Instances(Table table) {

  /**
   * The claim is read first: if it was free, the record is as its last operation left it, or later.
   */
  public Optional<Standing> find(String name) {
    Claim claim = claim(name);
    return record(name).map(record -> new Standing(record, claim, seat(claim)));
  }

  /**
   * For showing a record that a listing gave. It may be older than the claim, so decide nothing.
   */
  public Standing standing(Instance record) {
    Claim claim = claim(record.name());
    return new Standing(record, claim, seat(claim));
  }

  public Standing get(String name) {
    return find(name)
        .orElseThrow(
            () ->
                Refusal.unknown(
                    "unknown_instance",
                    "there is no instance " + name + ": see `baton instance list`"));
  }

  public Optional<Instance> record(String name) {
    return Instance.TYPE.find(table, name);
  }

  public Claim claim(String name) {
    return Claim.read(table, Kinds.resource(name)).value();
  }

  public static Optional<Seat> seat(Claim claim) {
    return Optional.ofNullable(claim.standing()).map(tree -> Json.read(tree, Seat.class));
  }

  /** Without those that are deleted, so a page may be short and not be the last. */
  public Page<Instance> list(@Nullable String after, int limit) {
    Page<Row<Envelope>> page = Instance.TYPE.rows(table, Store.Order.ASCENDING, after, limit);
    return new Page<>(live(page.items()), page.next());
  }

  public List<Instance> all() {
    return live(Instance.TYPE.rows(table));
  }

  /** Every name that has a record, deleted or not. */
  public List<String> everyName() {
    return Instance.TYPE.all(table).stream().map(Instance::name).toList();
  }

  public List<String> namesOn(String box) {
    return all().stream().filter(it -> it.placed().box().equals(box)).map(Instance::name).toList();
  }

  private static List<Instance> live(List<Row<Envelope>> rows) {
    return rows.stream()
        .flatMap(row -> Instance.TYPE.open(row.value()).stream())
        .filter(it -> !it.deleted())
        .toList();
  }
}
