package dev.baton.agent.instance;

import dev.baton.agent.port.Clock;
import dev.baton.agent.port.Machine;
import dev.baton.agent.port.MachineFailure;
import dev.baton.agent.port.Runner;
import dev.baton.agent.workload.Streaks;
import dev.baton.agent.workload.Turns;
import dev.baton.bundle.contract.model.Kind;
import dev.baton.shared.Lists;
import dev.baton.shared.Log;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes each name's workload match its record, with no need of the control plane: a live one that
 * has been vouched for runs, and one whose copy is not live does not.
 */
final class Warden {
  private static final Duration STEADY = Duration.ofMinutes(2);
  private static final Duration CONTAINER_WATCH = Duration.ofSeconds(5);

  private final Clock clock;
  private final Log log;
  private final Holdings holdings;
  private final Runs runs;
  private final Leftovers leftovers;
  private final Duration watch;
  private final Turns visits;
  private final Set<String> thawed = ConcurrentHashMap.newKeySet();
  private final Streaks streaks;
  private volatile boolean fenced;

  Warden(Machine machine, Holdings holdings, Runs runs, Leftovers leftovers, Duration watch) {
    this.clock = machine.clock();
    this.log = machine.log();
    this.holdings = holdings;
    this.runs = runs;
    this.leftovers = leftovers;
    this.watch = watch;
    this.streaks = new Streaks(clock);
    this.visits = new Turns(clock);
  }

  void start() {
    clock.later("watch", Duration.ZERO, this::round);
  }

  /** From now on nothing is started, and what may hold the last writes is set aside. */
  void fence() {
    fenced = true;
    holdings.all().stream().filter(it -> !atStake(it).isEmpty()).forEach(it -> tendSoon(it.name()));
  }

  void tendSoon(String name) {
    clock.later("restart", Duration.ZERO, () -> guarded(name, () -> tend(name)));
  }

  List<String> troubles() {
    List<String> lines = new ArrayList<>();
    for (Holding holding : holdings.all()) {
      Optional.ofNullable(holding.run())
          .flatMap(run -> streaks.trouble(holding.name(), version(run), holding.name()))
          .ifPresent(lines::add);
    }
    return lines;
  }

  /** Each name has its own visits, so that an engine that hangs holds up no other. */
  private void round() {
    streaks.endAfter(STEADY);
    for (Holding holding : holdings.all()) {
      Run run = holding.run();
      if (run != null
          && streaks.isDue(holding.name(), version(run))
          && visits.tryTake(holding.name())) {
        clock.later("watch", Duration.ZERO, () -> visit(holding, run));
      }
      leftovers.sweep(holding);
    }
    clock.later("watch", watch, this::round);
  }

  private void visit(Holding holding, Run run) {
    String name = holding.name();
    guarded(
        name,
        () -> {
          if (!thawed.contains(name) || holding.liveRun().isEmpty() || !isAsRecorded(run)) {
            tend(name);
          }
        });
    if (run.kind() == Kind.CONTAINER) {
      clock.later("watch", CONTAINER_WATCH, () -> visits.release(name));
    } else {
      visits.release(name);
    }
  }

  private boolean isAsRecorded(Run run) {
    if (fenced || !runs.isVouchedFor(run)) {
      return !fenced;
    }
    Runner.Standing standing = runs.look(run);
    return standing.isRunning() && Objects.equals(standing.handle(), run.handle());
  }

  /** Reads the record again once the name is in hand: a task may have changed it meanwhile. */
  private void tend(String name) {
    holdings.hands().run(name, () -> holdings.find(name).ifPresent(this::tend));
  }

  private void tend(Holding found) {
    Holding holding = fenced ? abandon(found) : found;
    Run run = holding.run();
    if (run == null) {
      return;
    }
    if (holding.liveRun().isEmpty()) {
      runs.stop(run);
      holdings.put(holding.withRun(null));
      return;
    }
    if (!thawed.contains(holding.name())) {
      // The agent before this one may have been killed during a snapshot.
      runs.thaw(run);
      thawed.add(holding.name());
    }
    if (runs.isVouchedFor(run) && runs.ensure(holding, run)) {
      streaks.restarted(holding.name(), version(run));
    }
  }

  private Holding abandon(Holding found) {
    Holding holding = found;
    try {
      for (Kept kept : atStake(found)) {
        holding = leftovers.setAside(holding, kept, "the box is fenced");
      }
      return holding;
    } catch (MachineFailure e) {
      // A disk that takes no record must not keep a fenced writer running.
      Optional.ofNullable(found.run()).ifPresent(runs::stop);
      throw e;
    }
  }

  /** A sealed copy that nobody released may be the source of a move that became a failover. */
  private static List<Kept> atStake(Holding holding) {
    return Lists.concat(holding.in(Kept.State.LIVE), holding.in(Kept.State.SEALED));
  }

  private void guarded(String name, Runnable care) {
    try {
      care.run();
    } catch (RuntimeException e) {
      log.failure("supervising " + name, e);
      holdings.find(name).map(Holding::run).ifPresent(run -> streaks.failed(name, version(run), e));
    }
  }

  private static String version(Run run) {
    return String.valueOf(run.generation());
  }
}
