package dev.baton.shared.plane;

import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The one item that is about the plane itself. It is never exported.
 *
 * @param home the name of the table that the plane's state was written in, once that is noted
 * @param floor that of the latest raise
 * @param resumedAt when the latest halt ended
 */
public record PlaneState(
    @Nullable String home, @Nullable Floor floor, @Nullable Halt halt, @Nullable Instant resumedAt)
    implements Stored {
  public static final Key KEY = new Key("plane", "state");
  public static final ItemType<PlaneState> TYPE = new ItemType<>(PlaneState.class, 1);

  public PlaneState with(Halt changed) {
    return new PlaneState(home, floor, changed, resumedAt);
  }

  public PlaneState resumed(Instant now) {
    return new PlaneState(home, floor, null, now);
  }

  public static Row<PlaneState> read(Table table) {
    return table.read(TYPE, KEY, new PlaneState(null, null, null, null));
  }

  boolean belongsIn(String table) {
    return home == null || home.equals(table);
  }
}
