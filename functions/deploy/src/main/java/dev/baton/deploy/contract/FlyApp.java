package dev.baton.deploy.contract;

import dev.baton.shared.Durations;
import dev.baton.shared.Lists;
import dev.baton.shared.state.RecordType;
import dev.baton.shared.table.Flag;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The record of a Fly app: every machine that Baton answers for.
 *
 * @param withVolumes which of these machines have a volume
 * @param adopted which of them flyctl made, and so carry no tags of Baton's
 * @param kept machines of a deploy that failed after routing; the next deploy decides about them
 * @param leftovers machines that must go and have not; they are never used again
 * @param strays names whose create was uncertain, so that a machine may yet appear under them
 * @param cleanups how many clean-ups in a row have left something, for the back-off
 * @param dueAt when to clean up next
 */
public record FlyApp(
    @Nullable Release release,
    @Nullable Standby standby,
    List<String> withVolumes,
    List<String> adopted,
    List<String> kept,
    List<Leftover> leftovers,
    List<Stray> strays,
    int cleanups,
    @Override @Nullable Instant dueAt)
    implements Stored {

  public static final RecordType<FlyApp> TYPE =
      new RecordType<>("fly-app", FlyApp.class, 1, Kinds.QUEUE);
  public static final FlyApp NEW =
      new FlyApp(null, null, List.of(), List.of(), List.of(), List.of(), List.of(), 0, null);

  private static final Duration FIRST_CLEANUP = Duration.ofSeconds(15);
  private static final Duration SLOWEST_CLEANUP = Duration.ofMinutes(30);

  /**
   * A machine to remove.
   *
   * @param drain whether it may have been given work, and so must be stopped gracefully
   * @param problem why it is still there
   */
  public record Leftover(String id, boolean drain, @Nullable String problem) {}

  /** The machines of an earlier release, kept without work so that a rollback needs no boot. */
  public record Standby(long release, List<String> machines, Instant until) {}

  /** A name to look out for. */
  public record Stray(String name, Instant until) {}

  public static FlyApp read(Table table, String app) {
    return TYPE.find(table, app).orElse(NEW);
  }

  public List<Release.Replica> replicas() {
    return release == null ? List.of() : release.machines();
  }

  public List<String> standbyIds() {
    return standby == null ? List.of() : standby.machines();
  }

  public Optional<Standby> standbyOf(long number) {
    return Optional.ofNullable(standby).filter(it -> it.release() == number);
  }

  public FlyApp withStrays(List<Stray> changed) {
    return new FlyApp(
        release, standby, withVolumes, adopted, kept, leftovers, changed, cleanups, dueAt);
  }

  public Set<String> rememberedIds() {
    Set<String> ids = new TreeSet<>(kept);
    ids.addAll(standbyIds());
    replicas().forEach(replica -> ids.add(replica.id()));
    leftovers.forEach(leftover -> ids.add(leftover.id()));
    return ids;
  }

  public Optional<Leftover> leftover(String id) {
    return leftovers.stream().filter(leftover -> leftover.id().equals(id)).findFirst();
  }

  /** Whether a machine has a watched name and is not one that Baton went on to use. */
  public boolean isStray(String id, String name) {
    return strays.stream().anyMatch(stray -> stray.name().equals(name))
        && !rememberedIds().contains(id);
  }

  /** The leftovers that Baton has tried in vain to remove. */
  public List<Leftover> stubborn() {
    return Lists.without(leftovers, leftover -> leftover.problem() == null);
  }

  @Override
  public @Nullable Instant flaggedUntil() {
    return kept.isEmpty() && stubborn().isEmpty() ? null : Flag.UNTIL_CHANGED;
  }

  /** Makes the record due if there is anything to remove or to look out for. */
  public FlyApp scheduled(int cleanupsSoFar, Instant now) {
    // While a machine has the name, a late create of it can only be refused.
    Set<String> taken = replicas().stream().map(Release.Replica::name).collect(Collectors.toSet());
    Instant expiry = standby == null ? null : standby.until();
    if (leftovers.isEmpty()
        && strays.stream().allMatch(stray -> taken.contains(stray.name()))
        && (expiry == null || expiry.isAfter(now))) {
      List<Stray> recent = Lists.without(strays, stray -> stray.until().isBefore(now));
      return new FlyApp(release, standby, withVolumes, adopted, kept, leftovers, recent, 0, expiry);
    }
    Duration wait = FIRST_CLEANUP.multipliedBy((long) Math.pow(3, Math.min(cleanupsSoFar, 6)));
    Instant retry = now.plus(Durations.clamp(wait, FIRST_CLEANUP, SLOWEST_CLEANUP));
    Instant due = expiry != null && expiry.isAfter(now) && expiry.isBefore(retry) ? expiry : retry;
    return new FlyApp(
        release, standby, withVolumes, adopted, kept, leftovers, strays, cleanupsSoFar, due);
  }
}
