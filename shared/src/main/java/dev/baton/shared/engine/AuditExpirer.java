package dev.baton.shared.engine;

import dev.baton.shared.Platform;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Store;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Deletes the audit's entries once they are older than {@link Audit#KEPT}. */
public record AuditExpirer(Platform platform) {
  private static final int PAGE = 100;

  /**
   * Deletes among one page, beyond a cursor that may be empty.
   *
   * @return where to go on, unless nothing that is old enough is left
   */
  public Optional<String> expire(String after, BooleanSupplier hasTime) {
    String kept = Audit.sortOf(platform.now().minus(Audit.KEPT));
    List<Item> page = platform.store().list(Audit.PARTITION, Store.Order.ASCENDING, after, PAGE);
    String reached = after;
    for (Item entry : page) {
      if (entry.key().sort().compareTo(kept) >= 0) {
        return Optional.empty();
      }
      if (!hasTime.getAsBoolean()) {
        return Optional.of(reached);
      }
      platform.store().delete(entry.key(), entry.version());
      reached = entry.key().sort();
    }
    return page.size() < PAGE ? Optional.empty() : Optional.of(reached);
  }
}
