package dev.baton.agent.instance;

import dev.baton.agent.port.Clock;
import dev.baton.agent.port.Machine;
import dev.baton.agent.workload.Turns;
import dev.baton.move.contract.task.Verdict;
import dev.baton.shared.Durations;
import dev.baton.shared.Log;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Asks the control plane about copies that no task has accounted for, and acts on its word. */
final class Verdicts {
  private static final Duration SELDOM = Duration.ofMinutes(3);
  private static final Duration SOON = Duration.ofSeconds(1);

  private final Clock clock;
  private final Log log;
  private final Plane plane;
  private final Holdings holdings;
  private final Runs runs;
  private final Leftovers leftovers;
  private final Warden warden;
  private final Activity activity;
  private final Turns asking;

  /** Names that were here when the agent started and have had no clear verdict since. */
  private final Set<String> unsettled = ConcurrentHashMap.newKeySet();

  private final Map<String, Appointment> appointments = new ConcurrentHashMap<>();

  /** When to ask next, and how long the wait for that was. */
  private record Appointment(Duration at, Duration after) {}

  Verdicts(
      Machine machine,
      Plane plane,
      Holdings holdings,
      Runs runs,
      Leftovers leftovers,
      Warden warden,
      Activity activity) {
    this.clock = machine.clock();
    this.log = machine.log();
    this.plane = plane;
    this.holdings = holdings;
    this.runs = runs;
    this.leftovers = leftovers;
    this.warden = warden;
    this.activity = activity;
    this.asking = new Turns(clock);
    holdings.all().stream().map(Holding::name).forEach(unsettled::add);
  }

  /** Begins each question that is due, beside the caller. */
  void consider() {
    List<String> open = holdings.all().stream().filter(this::isOpen).map(Holding::name).toList();
    appointments.keySet().retainAll(open);
    for (String name : open) {
      Duration first = unsettled.contains(name) ? Duration.ZERO : SELDOM;
      Appointment next =
          appointments.computeIfAbsent(name, it -> new Appointment(clock.now().plus(first), first));
      if (clock.hasReached(next.at()) && asking.tryTake(name)) {
        clock.later("verdict", Duration.ZERO, () -> ask(name, next.after()));
      }
    }
  }

  /** An agent's first poll comes before its first question, and so complains of nothing. */
  List<String> troubles() {
    return holdings.all().stream()
        .filter(it -> it.liveRun().filter(run -> !runs.isVouchedFor(run)).isPresent())
        .map(Holding::name)
        .filter(appointments::containsKey)
        .map(name -> name + ": not started or restarted until the control plane confirms it")
        .toList();
  }

  private boolean isOpen(Holding holding) {
    return !holding.in(Kept.State.STAGED).isEmpty()
        || !holding.in(Kept.State.SEALED).isEmpty()
        || (unsettled.contains(holding.name()) && holding.liveRun().isPresent());
  }

  private void ask(String name, Duration lastWait) {
    try {
      long stamp = activity.stamp(name);
      Verdict verdict = plane.verdict(name);
      holdings
          .hands()
          .run(
              name,
              () ->
                  holdings
                      .find(name)
                      .filter(it -> activity.stamp(name) == stamp)
                      .ifPresent(it -> apply(it, verdict)));
    } catch (RuntimeException e) {
      log.failure("asking about " + name, e);
    }
    Duration wait =
        unsettled.contains(name) ? Durations.clamp(lastWait.multipliedBy(2), SOON, SELDOM) : SELDOM;
    appointments.put(name, new Appointment(clock.now().plus(wait), wait));
    asking.release(name);
  }

  private void apply(Holding found, Verdict verdict) {
    Holding holding = found;
    Optional<Run> confirmed =
        holding
            .liveRun()
            .filter(
                it -> it.copy().equals(verdict.copy()) && it.generation() == verdict.generation());
    if (confirmed.isPresent() && !runs.isVouchedFor(confirmed.get())) {
      runs.vouchFor(confirmed.get());
      warden.tendSoon(holding.name());
    }
    if (!activity.isBusy(holding.name())) {
      for (Kept kept : found.copies()) {
        if (!kept.id().equals(verdict.copy())
            && !kept.isLetGo()
            && (!verdict.busy() || isStranded(kept))) {
          holding = letGo(holding, kept);
        }
      }
    }
    if (confirmed.isPresent() || holding.liveRun().isEmpty()) {
      unsettled.remove(holding.name());
    }
  }

  /** No task can reach it any more, and the box may have been fenced without hearing of it. */
  private boolean isStranded(Kept kept) {
    return kept.enrollment() != null && !runs.enrollment().equals(kept.enrollment());
  }

  private Holding letGo(Holding holding, Kept kept) {
    if (kept.state() != Kept.State.LIVE && !isStranded(kept)) {
      boolean sealed = kept.state() == Kept.State.SEALED;
      return leftovers.release(holding, kept, sealed ? kept.spec().retain() : Duration.ZERO);
    }
    Holding after = leftovers.setAside(holding, kept, "the control plane does not place it here");
    warden.tendSoon(holding.name());
    return after;
  }
}
