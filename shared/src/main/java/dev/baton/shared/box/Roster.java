package dev.baton.shared.box;

import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.box.wire.BoxToken;
import dev.baton.shared.secrets.Secrets;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads boxes. Nothing in an entry is believed until its signature has been verified. */
public final class Roster {
  private final Table table;
  private final Verifier verifier;

  public Roster(Platform platform, Secrets secrets) {
    this.table = new Table(platform);
    this.verifier = new Verifier(secrets, platform.clock());
  }

  public Optional<Box> find(String name) {
    return open(Signed.read(table, name));
  }

  public Box get(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  /** Why the member can no longer be given work, if it cannot. */
  public Optional<String> whyLost(Member member) {
    return find(member.box())
        .map(box -> box.hasLost(member))
        .orElse(Optional.of("the box " + member.box() + " is not in the roster"));
  }

  /** Whether an operator has said that the member is off for good. */
  public boolean isFenced(Member member) {
    return find(member.box()).filter(box -> box.hasFenced(member)).isPresent();
  }

  public List<Box> all() {
    return table.all(Signed.TYPE, Signed.PARTITION).stream()
        .flatMap(row -> open(row).stream())
        .toList();
  }

  public List<Box> readable(Consumer<Key> passedOver) {
    return table.readable(Signed.TYPE, Signed.PARTITION, passedOver).stream()
        .flatMap(row -> open(row).stream())
        .toList();
  }

  /** By name, without those that were removed, so a page may be short and not be the last. */
  public Page<Box> list(@Nullable String after, int limit) {
    Page<Row<Signed>> page =
        table.list(Signed.TYPE, Signed.PARTITION, Store.Order.ASCENDING, after, limit);
    return new Page<>(
        page.items().stream()
            .flatMap(row -> open(row).stream())
            .filter(box -> box.state() != Box.State.REMOVED)
            .toList(),
        page.next());
  }

  /**
   * The box whose current credential this is. A fenced one is known too, so that it can be told.
   */
  public Optional<Box> authenticate(BoxToken token) {
    return find(token.box())
        .filter(
            box -> box.enrollment() != null && sameHash(box.enrollment().secretSha256(), token));
  }

  /**
   * Whether this was the credential of an enrollment that was fenced, and has since been replaced.
   */
  public boolean wasFenced(BoxToken token) {
    return find(token.box()).stream()
        .flatMap(box -> box.fenced().stream())
        .anyMatch(it -> sameHash(it.secretSha256(), token));
  }

  Optional<Box> open(Row<Signed> row) {
    if (row.version() == 0) {
      return Optional.empty();
    }
    String name = row.key().sort();
    return Optional.of(row.value())
        .filter(verifier::verifies)
        .map(signed -> Json.read(signed.entry(), Box.class))
        .filter(box -> box.name().equals(name))
        .or(
            () ->
                Optional.of(
                    new Box(name, "", Box.State.UNTRUSTED, null, null, null, List.of(), false)));
  }

  static boolean sameHash(String sha256, BoxToken token) {
    return Hashes.same(sha256, token.secretSha256());
  }

  static Refusal unknown(String name) {
    return Refusal.unknown("unknown_box", "there is no box " + name + ": see `baton box list`");
  }
}
