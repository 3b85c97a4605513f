package dev.baton.shared.attention;

import dev.baton.shared.Lists;
import dev.baton.shared.Platform;
import dev.baton.shared.state.Admission;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Flag;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Goes through every app and record once a day, and flags what gives cause. That finds what was
 * written by a release which raised no flags.
 */
public final class Census {
  public static final ItemType<Place> TYPE = new ItemType<>(Place.class, 1);
  private static final Key KEY = new Key("flag-census", "place");
  private static final Duration EVERY = Duration.ofDays(1);
  private static final int PAGE = 50;

  private final Platform platform;
  private final Table table;
  private final Items items;
  private final List<String> partitions;

  /**
   * How far it has got.
   *
   * @param partition absent between two rounds
   * @param notBefore when it goes on
   */
  public record Place(@Nullable String partition, @Nullable String after, Instant notBefore)
      implements Stored {}

  public Census(Platform platform, List<Watch> watches) {
    this.platform = platform;
    this.table = new Table(platform);
    this.items = new Items(platform, watches);
    this.partitions = Lists.concat(List.of(Admission.PARTITION), items.recordPartitions());
  }

  /** Does what is due and there is time for. Of two at once, one stops. */
  public void advance(BooleanSupplier hasTime) {
    Optional<Row<Place>> row =
        Optional.of(table.read(TYPE, KEY, new Place(null, null, Instant.EPOCH)));
    while (row.isPresent()
        && !platform.now().isBefore(row.get().value().notBefore())
        && hasTime.getAsBoolean()) {
      row = table.write(row.get(), flagPage(row.get().value()));
    }
  }

  private Place flagPage(Place from) {
    int index = from.partition() == null ? 0 : Math.max(0, partitions.indexOf(from.partition()));
    String partition = partitions.get(index);
    List<Item> page = platform.store().list(partition, Store.Order.ASCENDING, from.after(), PAGE);
    for (Item item : page) {
      if (items.read(item.key()).flagged()) {
        // The write that gave cause has landed, so the flag need not wait for another.
        new Flag(item.key(), item.version() - 1).put(table);
      }
    }
    if (page.size() == PAGE) {
      return new Place(partition, page.get(PAGE - 1).key().sort(), from.notBefore());
    }
    return index + 1 < partitions.size()
        ? new Place(partitions.get(index + 1), null, from.notBefore())
        : new Place(null, null, platform.now().plus(EVERY));
  }
}
