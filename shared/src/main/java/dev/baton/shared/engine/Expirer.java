package dev.baton.shared.engine;

import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Unreadable;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Expired;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Outcome;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Expires operations, oldest request first. One write, which puts {@link Expired} in an operation's
 * place, ends it for every reader. Its listing is deleted last, so whatever a kill leaves is found
 * again. Anyone may repeat any of it.
 */
public final class Expirer {
  private static final int PAGE = 100;

  private final Platform platform;
  private final Table table;
  private final Listings listings;

  public Expirer(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
    this.listings = new Listings(table);
  }

  /**
   * Expires what ended before the cutoff, among one page of the listing.
   *
   * @param after where the call before left off, or empty to begin
   * @return where to go on, unless nothing that is old enough is left
   */
  public Optional<String> expire(Instant cutoff, String after, BooleanSupplier hasTime) {
    Page<Row<Listings.Entry>> page = listings.oldest(after, PAGE);
    String reached = after;
    for (Row<Listings.Entry> listing : page.items()) {
      if (!listing.value().requestedAt().isBefore(cutoff)) {
        return Optional.empty();
      }
      try {
        if (!hasTime.getAsBoolean() || !settle(listing, cutoff, hasTime)) {
          return Optional.of(reached);
        }
      } catch (Unreadable e) {
        platform.log().failure("expiring " + listing.value().operation(), e);
      }
      reached = listing.key().sort();
    }
    return Optional.ofNullable(page.next());
  }

  /** Returns false if it is to be asked again. */
  private boolean settle(Row<Listings.Entry> listing, Instant cutoff, BooleanSupplier hasTime) {
    String id = listing.value().operation();
    Row<Operation> row = Operation.find(table, id).orElse(null);
    if (row == null) {
      return clear(listing, Expired.isSpent(table, id), hasTime);
    }
    Operation operation = row.value();
    boolean earlierAttempt = !operation.requestedAt().equals(listing.value().requestedAt());
    if (!earlierAttempt && !isOver(operation, cutoff)) {
      return true;
    }
    if (!earlierAttempt) {
      new Audit(table).preserve(operation);
    }
    listings.removeFromApp(listing, operation.order().app());
    if (earlierAttempt) {
      table.delete(listing);
      return true;
    }
    boolean ran = operation.stage() == Operation.Stage.ENDED;
    return table.replace(row, Expired.TYPE, new Expired(operation.requestedAt(), ran)).isPresent()
        && clear(listing, ran, hasTime);
  }

  /** Until its claim is free, an operation that has ended is still being tidied away. */
  private boolean isOver(Operation operation, Instant cutoff) {
    Outcome outcome = operation.outcome();
    return outcome != null
        && outcome.endedAt().isBefore(cutoff)
        && Claim.read(table, operation.pin().resource()).value().runOf(operation.id()).isEmpty();
  }

  /** A refused start has no timeline, and its key may begin one at any moment. */
  private boolean clear(Row<Listings.Entry> listing, boolean ran, BooleanSupplier hasTime) {
    String id = listing.value().operation();
    boolean done = empty(ran ? belongings(id) : List.of(Observations.partition(id)), hasTime);
    if (done) {
      table.delete(listing);
    }
    return done;
  }

  private List<String> belongings(String id) {
    List<String> partitions = new ArrayList<>(new Attachments(table).of(id));
    if (!partitions.isEmpty()) {
      partitions.add(Attachments.partition(id));
    }
    partitions.add(Timeline.partition(id));
    partitions.add(Observations.partition(id));
    return partitions;
  }

  private boolean empty(List<String> partitions, BooleanSupplier hasTime) {
    Store store = platform.store();
    for (String partition : partitions) {
      boolean more = true;
      while (more) {
        List<Item> items = store.list(partition, Store.Order.ASCENDING, null, PAGE);
        more = items.size() == PAGE;
        for (Item item : items) {
          if (!hasTime.getAsBoolean()) {
            return false;
          }
          more |= !store.delete(item.key(), item.version());
        }
      }
    }
    return true;
  }
}
