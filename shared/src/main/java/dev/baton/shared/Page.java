package dev.baton.shared;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Part of a listing.
 *
 * @param next where the following page starts; absent on the last one
 */
public record Page<T>(List<T> items, @Nullable String next) {

  /** A listing whose cursor is the name of the item before. */
  @FunctionalInterface
  public interface Source<T> {
    Page<T> after(@Nullable String cursor);
  }

  /**
   * A page of the items that a caller may see. It reads on until the page is full, so that the
   * cursor is never the name of one that is hidden.
   */
  public static <T> Page<T> sift(
      Source<T> source,
      @Nullable String after,
      int limit,
      Predicate<T> visible,
      Function<T, String> name) {
    List<T> kept = new ArrayList<>();
    String cursor = after;
    do {
      Page<T> page = source.after(cursor);
      page.items().stream().filter(visible).forEach(kept::add);
      cursor = page.next();
    } while (cursor != null && kept.size() < limit);
    return cursor == null && kept.size() <= limit
        ? new Page<>(kept, null)
        : new Page<>(kept.subList(0, limit), name.apply(kept.get(limit - 1)));
  }
}
