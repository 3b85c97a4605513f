package dev.baton.shared.plane;

import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Stored;
import org.jspecify.annotations.Nullable;

/**
 * The one item that is about the plane itself. It is never exported.
 *
 * @param home the name of the table that the plane's state was written in, once that is noted
 * @param floor that of the latest raise
 */
public record PlaneState(@Nullable String home, @Nullable Floor floor, @Nullable Halt halt)
    implements Stored {
  public static final Key KEY = new Key("plane", "state");
  public static final ItemType<PlaneState> TYPE = new ItemType<>(PlaneState.class, 1);

  public PlaneState with(@Nullable Halt changed) {
    return new PlaneState(home, floor, changed);
  }

  boolean belongsIn(String table) {
    return home == null || home.equals(table);
  }
}
