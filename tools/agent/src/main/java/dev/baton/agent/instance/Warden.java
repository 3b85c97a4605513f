package dev.baton.agent.instance;

import dev.baton.agent.port.Clock;
import dev.baton.agent.port.Machine;
import dev.baton.agent.port.MachineFailure;
import dev.baton.agent.port.Runner;
import dev.baton.bundle.contract.model.Kind;
import dev.baton.shared.Durations;
import dev.baton.shared.Lists;
import dev.baton.shared.Log;
import dev.baton.shared.TransientFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes each name's workload match its record, with no need of the control plane: a live one that
 * has been vouched for runs, and one whose copy is not live does not.
 */
final class Warden {
  private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
  private static final Duration STEADY = Duration.ofMinutes(2);
  private static final Duration CONTAINER_WATCH = Duration.ofSeconds(5);
  private static final int TROUBLING = 2;

  private final Clock clock;
  private final Log log;
  private final Holdings holdings;
  private final Runs runs;
  private final Leftovers leftovers;
  private final Duration watch;
  private final Turns visits;
  private final Set<String> thawed = ConcurrentHashMap.newKeySet();
  private final Map<String, Streak> streaks = new ConcurrentHashMap<>();
  private volatile boolean fenced;

  /** The times that one generation has needed care without running steadily in between. */
  private record Streak(long generation, int count, Duration last, String reason) {
    Duration notBefore() {
      return last.plus(Durations.doubled(FIRST_WAIT, count - 1, LONGEST_WAIT));
    }
  }

  Warden(Machine machine, Holdings holdings, Runs runs, Leftovers leftovers, Duration watch) {
    this.clock = machine.clock();
    this.log = machine.log();
    this.holdings = holdings;
    this.runs = runs;
    this.leftovers = leftovers;
    this.watch = watch;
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
      streak(holding)
          .filter(it -> it.count() >= TROUBLING)
          .map(it -> "%s: %s (%d times)".formatted(holding.name(), it.reason(), it.count()))
          .ifPresent(lines::add);
    }
    return lines;
  }

  /** Each name has its own visits, so that an engine that hangs holds up no other. */
  private void round() {
    streaks.values().removeIf(it -> clock.hasReached(it.last().plus(STEADY)));
    for (Holding holding : holdings.all()) {
      Run run = holding.run();
      boolean due = streak(holding).map(it -> clock.hasReached(it.notBefore())).orElse(true);
      if (run != null && due && visits.tryTake(holding.name())) {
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
      count(holding, "it keeps stopping");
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
      String reason =
          e instanceof TransientFailure known ? known.getMessage() : "see the agent's log";
      holdings.find(name).ifPresent(it -> count(it, reason));
    }
  }

  private void count(Holding holding, String reason) {
    Run run = holding.run();
    if (run != null) {
      int before = streak(holding).map(Streak::count).orElse(0);
      streaks.put(holding.name(), new Streak(run.generation(), before + 1, clock.now(), reason));
    }
  }

  private Optional<Streak> streak(Holding holding) {
    return Optional.ofNullable(streaks.get(holding.name()))
        .filter(it -> holding.run() != null && holding.run().generation() == it.generation());
  }
}
