package dev.baton.move.contract.record;

import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.model.InstanceSpec;
import dev.baton.shared.Lists;
import dev.baton.shared.state.RecordType;
import dev.baton.shared.table.Flag;
import dev.baton.shared.table.Stored;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The record of a name. It follows the claim by a step, and outlives a deletion.
 *
 * @param vault its folder in the blob store, which all its incarnations share
 * @param move the move or failover in progress
 * @param snapshots newest first
 */
public record Instance(
    Identity identity,
    String vault,
    Placed placed,
    long generation,
    @Nullable Mark move,
    List<Snapshot> snapshots,
    Chores chores)
    implements Stored {
  public static final RecordType<Instance> TYPE =
      new RecordType<>("instance", Instance.class, 1, Kinds.QUEUE);
  private static final int MAX_SNAPSHOTS = 200;

  /** One life of the name, from its creation to its deletion. */
  public record Identity(String name, String app, String incarnation, Instant createdAt) {}

  /** What runs, and where. */
  public record Placed(InstanceSpec spec, String box, String region, @Nullable Instant deletedAt) {}

  /** Says that a move has begun. */
  public record Mark(String id, String incarnation, String to, String region) {}

  public String name() {
    return identity.name();
  }

  public InstanceSpec spec() {
    return placed.spec();
  }

  public boolean deleted() {
    return placed.deletedAt() != null;
  }

  /** The newest of this incarnation. */
  public Optional<Snapshot> latest() {
    return snapshots.stream()
        .filter(it -> it.incarnation().equals(identity.incarnation()))
        .findFirst();
  }

  /** With this move on it, or none, and the generation that the claim has now. */
  public Instance marked(@Nullable Mark mark, long ofClaim) {
    return new Instance(identity, vault, placed, ofClaim, mark, snapshots, chores);
  }

  public Instance with(Chores changed) {
    return new Instance(identity, vault, placed, generation, move, snapshots, changed);
  }

  /** A deletion starts the retention period of every snapshot. */
  public Instance with(Placed changed) {
    Instant deletedAt = changed.deletedAt();
    List<Snapshot> kept =
        deletedAt == null
            ? snapshots
            : snapshots.stream()
                .map(it -> it.expiring(deletedAt.plus(changed.spec().retain())))
                .toList();
    return new Instance(identity, vault, changed, generation, move, kept, chores);
  }

  /** Makes it the latest, unless another generation has begun since it was taken. */
  public Instance with(Snapshot taken) {
    if (taken.generation() < generation
        || snapshots.stream().anyMatch(it -> it.id().equals(taken.id()))) {
      return this;
    }
    return new Instance(
        identity, vault, placed, generation, move, Lists.concat(List.of(taken), snapshots), chores);
  }

  /** Whether a snapshot of a deleted incarnation is past keeping. */
  public boolean hasExpired(Instant now) {
    return snapshots.stream()
        .anyMatch(it -> it.expiresAt() != null && !it.expiresAt().isAfter(now));
  }

  /** Drops the snapshots that are beyond the number to keep, or have expired by that time. */
  public Instance pruned(Instant now) {
    Stream<Snapshot> current =
        snapshots.stream().filter(it -> it.expiresAt() == null).limit(spec().keepSnapshots());
    Stream<Snapshot> ofDeleted =
        snapshots.stream().filter(it -> it.expiresAt() != null && it.expiresAt().isAfter(now));
    return new Instance(
        identity,
        vault,
        placed,
        generation,
        move,
        Stream.concat(current, ofDeleted).limit(MAX_SNAPSHOTS).toList(),
        chores);
  }

  /** Every creation owes a start for a moment, so that counts only once it has been tried. */
  @Override
  public @Nullable Instant flaggedUntil() {
    boolean troubled = (chores.start() && chores.retry() != null) || chores.problem() != null;
    return troubled && !deleted() ? Flag.UNTIL_CHANGED : null;
  }

  @Override
  public @Nullable Instant dueAt() {
    return dueAt(snapshots);
  }

  /** While a freeze keeps snapshots from expiring. */
  public @Nullable Instant dueAtIfFrozen() {
    return dueAt(List.of());
  }

  private @Nullable Instant dueAt(List<Snapshot> expiring) {
    Instant retryAt = chores.retry() == null ? chores.notBefore() : chores.retry().at();
    Instant owed = chores.start() || chores.route() ? retryAt : null;
    return Stream.concat(
            Stream.of(chores.snapshotAt(), chores.collectAt(), owed),
            expiring.stream().map(Snapshot::expiresAt))
        .filter(Objects::nonNull)
        .min(Comparator.naturalOrder())
        .map(due -> due.isBefore(chores.notBefore()) ? chores.notBefore() : due)
        .orElse(null);
  }
}
