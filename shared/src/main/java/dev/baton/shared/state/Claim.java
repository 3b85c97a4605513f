package dev.baton.shared.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The lock on one contended resource, and the whole state of the operation that holds it. A claim
 * is never deleted, so its version, generation and fence never repeat.
 *
 * @param generation raised by each commit, and by a step that takes the resource from whoever had
 *     it
 * @param holder the operation that committed last
 * @param fence raised each time a worker takes the lease
 * @param run the operation in progress; absent when the claim is free
 * @param standing what the kind granted with the latest generation
 * @param renumbered the generation at which that was granted, if a {@link #leapt leap} has come
 *     since
 */
public record Claim(
    String resource,
    long generation,
    @Nullable String holder,
    long fence,
    @Nullable Run run,
    @Nullable JsonNode standing,
    @Nullable Long renumbered)
    implements Stored {

  public static final String PARTITION_PREFIX = "claim#";
  public static final ItemType<Claim> TYPE = new ItemType<>(Claim.class, 1);

  public Claim(
      String resource,
      long generation,
      @Nullable String holder,
      long fence,
      @Nullable Run run,
      @Nullable JsonNode standing) {
    this(resource, generation, holder, fence, run, standing, null);
  }

  public static Key key(String resource) {
    return new Key(PARTITION_PREFIX + resource, "claim");
  }

  public static Row<Claim> read(Table table, String resource) {
    return table.read(TYPE, key(resource), new Claim(resource, 0, null, 0, null, null));
  }

  /** The operation in progress, unless it has ended and only waits to be tidied away. */
  public Optional<Run> unfinished() {
    return Optional.ofNullable(run).filter(current -> current.outcome() == null);
  }

  /** The run of that operation, if it is the one in progress. */
  public Optional<Run> runOf(String operation) {
    return Optional.ofNullable(run).filter(current -> current.id().equals(operation));
  }

  public Claim with(@Nullable Run changed) {
    return new Claim(resource, generation, holder, fence, changed, standing, renumbered);
  }

  public Claim withNextFence() {
    return new Claim(resource, generation, holder, fence + 1, run, standing, renumbered);
  }

  public Claim committedBy(String operation, @Nullable JsonNode granted) {
    return new Claim(resource, generation + 1, operation, fence, run, granted);
  }

  public Claim raised(long atLeast) {
    return new Claim(resource, Math.max(generation + 1, atLeast), holder, fence, run, standing);
  }

  /** Raises both numbers and grants nothing anew, so that what is running need not start again. */
  public Claim leapt(long leastGeneration, long leastFence) {
    return new Claim(
        resource,
        Math.max(generation + 1, leastGeneration),
        holder,
        Math.max(fence + 1, leastFence),
        run,
        standing,
        granted());
  }

  /** The generation that a workload is told: that of the latest commit or taking. */
  public long granted() {
    return renumbered == null ? generation : renumbered;
  }

  @Override
  public @Nullable Instant dueAt() {
    return run == null ? null : run.turn().dueAt();
  }
}
