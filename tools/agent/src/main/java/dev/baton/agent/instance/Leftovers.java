package dev.baton.agent.instance;

import dev.baton.agent.port.Machine;
import dev.baton.agent.port.MachineFailure;
import dev.baton.agent.port.Volumes;
import dev.baton.agent.task.Failed;
import dev.baton.agent.task.Task;
import dev.baton.agent.workload.Turns;
import dev.baton.move.contract.task.Copy;
import dev.baton.move.contract.task.Release;
import dev.baton.move.contract.task.Result;
import dev.baton.shared.Log;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Copies that are no longer the instance: released until their time is up, or set aside. */
final class Leftovers {
  private static final Duration BETWEEN_TRIES = Duration.ofMinutes(1);

  private final Machine machine;
  private final Volumes volumes;
  private final Holdings holdings;
  private final Runs runs;
  private final Turns sweeping;
  private final Map<Copy, String> undeletable = new ConcurrentHashMap<>();

  Leftovers(Machine machine, Holdings holdings, Runs runs) {
    this.machine = machine;
    this.volumes = machine.hosting().volumes();
    this.holdings = holdings;
    this.runs = runs;
    this.sweeping = new Turns(machine.clock());
  }

  Result release(Release input, Task task) {
    Copy copy = input.copy();
    holdings
        .hands()
        .with(
            copy.instance(),
            task::safePoint,
            () ->
                holdings
                    .kept(copy)
                    .map(it -> release(holdings.get(copy.instance()), it, input.keepFor())));
    holdings.find(copy.instance()).ifPresent(this::sweep);
    return Result.OK;
  }

  /** The name must be in hand. */
  Holding release(Holding holding, Kept kept, Duration keepFor) {
    if (kept.state() == Kept.State.LIVE) {
      throw new Failed("live_copy", "copy " + kept.id() + " is live, and has not been sealed");
    }
    Instant until = machine.hosting().host().instant().plus(keepFor);
    return kept.isLetGo()
        ? holding
        : holdings.put(holding.with(kept.as(Kept.State.RELEASED, until)));
  }

  /** The name must be in hand. The caller stops the workload, if there is one. */
  Holding setAside(Holding holding, Kept kept, String why) {
    Holding after = holdings.put(holding.with(kept.as(Kept.State.ASIDE, null)));
    machine
        .log()
        .write(
            Log.Level.WARNING,
            "set the data of %s aside in %s, as %s. It may hold writes that are nowhere else"
                .formatted(holding.name(), volumes.path(holding.copy(kept.id())), why));
    return after;
  }

  /** Deletes what is due and forgets what a person has deleted, beside the caller. */
  void sweep(Holding holding) {
    Instant now = machine.hosting().host().instant();
    List<Kept> due =
        holding.copies().stream()
            .filter(Kept::isLetGo)
            .filter(it -> it.at() == null || !now.isBefore(it.at()))
            .filter(it -> holding.run() == null || !holding.run().copy().equals(it.id()))
            .toList();
    for (Kept kept : due) {
      Copy copy = holding.copy(kept.id());
      if (sweeping.tryTake(copy.toString())) {
        machine.clock().later("sweep", Duration.ZERO, () -> sweep(copy, kept));
      }
    }
  }

  List<String> troubles() {
    List<String> lines = new ArrayList<>();
    for (Holding holding : holdings.all()) {
      for (Kept kept : holding.copies()) {
        Copy copy = holding.copy(kept.id());
        if (kept.state() == Kept.State.ASIDE) {
          lines.add("data is set aside in " + volumes.path(copy));
        }
        Optional.ofNullable(undeletable.get(copy)).ifPresent(lines::add);
      }
    }
    return lines;
  }

  private void sweep(Copy copy, Kept kept) {
    Duration rest = BETWEEN_TRIES;
    try {
      if (kept.state() == Kept.State.RELEASED) {
        volumes.delete(copy);
      }
      if (!volumes.exists(copy)) {
        holdings.hands().run(copy.instance(), () -> forget(copy));
        undeletable.remove(copy);
        rest = Duration.ZERO;
      }
    } catch (RuntimeException e) {
      machine.log().failure("deleting a copy of " + copy.instance(), e);
      if (e instanceof MachineFailure known && kept.state() == Kept.State.RELEASED) {
        undeletable.put(copy, copy.instance() + ": " + known.getMessage());
      }
    }
    machine.clock().later("sweep", rest, () -> sweeping.release(copy.toString()));
  }

  private void forget(Copy copy) {
    if (holdings.kept(copy).isEmpty()) {
      return;
    }
    Holding rest = holdings.get(copy.instance()).without(copy.id());
    if (rest.copies().isEmpty()) {
      runs.discardLogs(rest.name());
      holdings.remove(rest.name());
    } else {
      holdings.put(rest);
    }
    machine.log().info("copy " + copy.id() + " of " + copy.instance() + " has gone");
  }
}
