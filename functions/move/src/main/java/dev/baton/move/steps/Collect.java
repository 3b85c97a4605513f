package dev.baton.move.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Snapshot;
import dev.baton.shared.Hashes;
import dev.baton.shared.Page;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Deletes the blobs that no recorded snapshot needs.
 *
 * <p>It cannot race an upload, however long its worker pauses. Each upload has a folder of its own,
 * named after the generation and fence at which it was asked for, and this deletes only below its
 * own. A later capture reuses only what a recorded snapshot needs, and no name is ever written
 * twice.
 */
final class Collect implements Step<Moving> {
  private static final int MAX_USES_BYTES = 32 << 20;

  /** A restore takes the fence back, and the generation then rises. Older folders start with u. */
  static String folderOf(long generation, long fence) {
    return "v" + HexFormat.of().toHexDigits(generation) + "-" + HexFormat.of().toHexDigits(fence);
  }

  @Override
  public String name() {
    return "collect";
  }

  @Override
  public Decision run(Moving op) {
    if (!Witnesses.read(op).forgotten().isEmpty()) {
      op.step.warn(
          Words.sentence(
              CatchUp.RESTORED + ", so nothing is collected until there is a new snapshot"));
      return Decision.nothingToDo();
    }
    String prefix = op.job().folder() + "/";
    Instance record = op.record();
    Set<String> ofLatest = new HashSet<>();
    Set<String> needed = new HashSet<>();
    for (Snapshot snapshot : record.snapshots()) {
      Optional<byte[]> uses =
          op.blobs
              .read(prefix + snapshot.tree().uses(), MAX_USES_BYTES)
              .filter(it -> snapshot.tree().uses().endsWith("/" + Hashes.sha256(it)));
      if (uses.isEmpty()) {
        op.step.warn(
            "The list of what "
                + snapshot.id()
                + " needs is missing or damaged, so nothing was collected.");
        return Decision.nothingToDo();
      }
      needed.add(snapshot.tree().uses());
      List<String> names = new String(uses.get(), UTF_8).lines().toList();
      needed.addAll(names);
      if (record.latest().equals(Optional.of(snapshot))) {
        names.forEach(name -> ofLatest.add(prefix + name));
      }
    }
    return sweep(op, prefix, needed, ofLatest);
  }

  private static Decision sweep(
      Moving op, String prefix, Set<String> needed, Set<String> ofLatest) {
    String firstLive = prefix + folderOf(op.step.generation(), op.step.fence());
    do {
      Page<String> page = op.blobs.list(prefix, op.get(Fact.SWEPT).orElse(null), Blobs.MAX_PAGE);
      List<String> dead =
          page.items().stream()
              .filter(
                  key ->
                      key.compareTo(firstLive) < 0
                          && !needed.contains(key.substring(prefix.length())))
              .toList();
      if (!dead.isEmpty()) {
        op.blobs.delete(dead);
      }
      long found =
          op.get(Fact.FOUND).orElse(0L) + page.items().stream().filter(ofLatest::contains).count();
      op.set(Fact.FOUND, found);
      if (page.next() == null) {
        if (found < ofLatest.size()) {
          op.set(Fact.DAMAGED, true);
          op.trouble(
              "missing_block",
              "the blob store has lost a part of the latest snapshot, so the next one sends"
                  + " everything");
        }
        op.set(Fact.COLLECTED, true);
        return Decision.nothingToDo();
      }
      op.set(Fact.SWEPT, page.next());
    } while (op.step.hasTime());
    return Decision.progressed(Duration.ZERO, "Collecting blocks that nothing needs");
  }

  @Override
  public Optional<Decision> overdue(Moving op, String problem) {
    op.step.warn("Blocks that nothing needs were not collected: " + problem + ".");
    return Optional.of(Decision.nothingToDo());
  }
}
