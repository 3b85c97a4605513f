package dev.baton.simulator.plane;

import dev.baton.shared.store.Item;
import dev.baton.simulator.World;
import java.time.Duration;
import java.util.List;

/**
 * Some of what a plane held with five operations in flight, to put into a world with no providers.
 */
final class Sample {
  private static final List<Item> ITEMS = take();

  private Sample() {}

  private static List<Item> take() {
    try (Estate estate = new Estate(1)) {
      estate.startAllKinds();
      return estate.world.store().items().stream()
          .filter(
              it ->
                  it.indexedAt() != null
                      || it.key().partition().matches("claim#.*|admission.*|box|record#instance"))
          .toList();
    }
  }

  static Console plane() {
    Console console = Console.bare(1);
    World world = console.world;
    world.skip(Duration.ofMinutes(2));
    for (Item item : ITEMS) {
      world.store().insert(item);
      world.claims().inserted(item);
    }
    world.secrets().put("apps/shop/KEY", "\uFEFFa \"secret\"\r\nof two lines 🔑");
    world.secrets().put("roster/private-key", "private");
    world.secrets().put("fly/token", "stays-behind");
    world.blobs().put("instances/a/block", new byte[] {0, -1, 10, 13});
    world.blobs().put("runs/empty", new byte[0]);
    return console;
  }
}
