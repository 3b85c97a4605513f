package dev.baton.shared.engine;

import dev.baton.shared.Platform;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Pin;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Brings operations to a stop for a halt, by taking their leases as a successor would. A worker
 * reads its claim anyway, so an ordinary step pays nothing for this.
 */
public final class Standstill {
  private static final Duration EVERYTHING = Duration.ofDays(365);

  private final Platform platform;
  private final Table table;

  public Standstill(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  /** Every operation in flight. */
  public List<Run> running() {
    return runsOf(pins());
  }

  /**
   * Voids every pending start, and shuts out the worker of every operation in flight.
   *
   * @return whether all of them were parked already
   */
  public boolean park(Halt halt) {
    return park(halt, run -> false);
  }

  /** The same, but a run that is to be spared goes on, and so counts as not parked. */
  public boolean park(Halt halt, Predicate<Run> spared) {
    List<Pin> pins = pins();
    pins.forEach(new Pins(table)::voidUnlessStarted);
    List<Run> loose = runsOf(pins).stream().filter(run -> !isParked(run, halt)).toList();
    for (Run run : loose) {
      table.update(
          () -> Claim.read(table, run.pin().resource()),
          claim ->
              claim.unfinished().filter(spared).isPresent()
                  ? claim
                  : parked(claim, halt, platform.now()));
    }
    return loose.isEmpty();
  }

  /** Spares the operations of a plane that has resumed the wait for the next sweep. */
  public void wake() {
    running().forEach(new Waker(platform)::wakeWhenDue);
  }

  static Claim parked(Claim claim, Halt halt, Instant now) {
    return claim
        .unfinished()
        .filter(run -> !isParked(run, halt))
        .map(
            run ->
                run.turn().parkedBy().isPresent()
                    ? run
                    : run.tell(now, "Held, since the control plane is halted: see `baton status`"))
        .map(run -> claim.withNextFence().with(run.with(run.turn().parked(halt.id(), now))))
        .orElse(claim);
  }

  private static boolean isParked(Run run, Halt halt) {
    return run.turn().parkedBy().equals(Optional.of(halt.id()));
  }

  private List<Pin> pins() {
    return Stream.of(Admission.PARTITION, Admission.PARTITION + "#box")
        .flatMap(partition -> table.all(Admission.TYPE, partition).stream())
        .flatMap(row -> row.value().registrations().stream())
        .map(Admission.Registration::pin)
        .distinct()
        .toList();
  }

  /**
   * The due index may lag, and an operation of no app may be in no admission, so both are asked.
   */
  private List<Run> runsOf(List<Pin> pins) {
    Set<Key> claims = new LinkedHashSet<>();
    pins.forEach(pin -> claims.add(Claim.key(pin.resource())));
    platform
        .store()
        .visitDue(
            platform.now().plus(EVERYTHING),
            key -> {
              if (key.partition().startsWith(Claim.PARTITION_PREFIX)) {
                claims.add(key);
              }
              return true;
            });
    return claims.stream()
        .flatMap(key -> table.find(Claim.TYPE, key).stream())
        .flatMap(row -> row.value().unfinished().stream())
        .toList();
  }
}
