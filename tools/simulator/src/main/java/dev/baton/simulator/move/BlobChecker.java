package dev.baton.simulator.move;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Snapshot;
import dev.baton.shared.Lists;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Checker;
import dev.baton.simulator.Parsed;
import dev.baton.simulator.Violation;
import dev.baton.simulator.World;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every recorded snapshot is whole, and at rest no blob is left that none of them needs. */
final class BlobChecker implements Checker {
  private final World world;
  private final Map<String, Instance> records = new TreeMap<>();
  private final Set<String> lost = new HashSet<>();

  BlobChecker(World world) {
    this.world = world;
  }

  void excuse(String key) {
    lost.add(key);
  }

  @Override
  public void wrote(String actor, @Nullable Item before, Item after) {
    if (after.key().equals(Instance.TYPE.key(after.key().sort()))) {
      Instance.TYPE
          .open(Parsed.as(after, Envelope.class))
          .ifPresent(it -> records.put(it.name(), it));
      needed();
    }
  }

  @Override
  public void atRest() {
    Set<String> needed = needed();
    for (String key : data(world)) {
      Violation.unless(needed.contains(key), () -> "the blob " + key + " is left billing");
    }
  }

  /** All but the witnesses, which are kept for good, as claims are, and what belongs to runs. */
  static List<String> data(World world) {
    return Lists.without(world.blobs().keys(), key -> key.matches("(witnesses|runs)/.*"));
  }

  private Set<String> needed() {
    Set<String> needed = new HashSet<>();
    for (Instance record : records.values()) {
      String folder = "instances/" + record.vault() + "/";
      for (Snapshot snapshot : record.snapshots()) {
        String uses = snapshot.tree().uses();
        Stream<String> listed =
            world.blobs().get(folder + uses).stream()
                .flatMap(bytes -> new String(bytes, UTF_8).lines());
        Stream.concat(Stream.of(uses), listed)
            .forEach(
                name -> {
                  Violation.unless(
                      world.blobs().contains(folder + name) || lost.contains(folder + name),
                      () -> snapshot.id() + " has lost the blob " + name);
                  needed.add(folder + name);
                });
      }
    }
    return needed;
  }
}
