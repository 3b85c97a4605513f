package dev.baton.agent.instance;

import dev.baton.agent.port.Freezer;
import dev.baton.agent.port.Host;
import dev.baton.agent.port.Machine;
import dev.baton.agent.task.Failed;
import dev.baton.agent.task.Task;
import dev.baton.agent.transfer.Mode;
import dev.baton.move.contract.task.Capture;
import dev.baton.move.contract.task.Copy;
import dev.baton.move.contract.task.Result;
import dev.baton.move.contract.task.Seal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends a copy's data: as it runs, frozen for a moment, or sealed. */
final class Sending {
  private static final Duration LONGEST_FREEZE = Freezer.LONGEST.minusSeconds(5);

  private final Host host;
  private final Holdings holdings;
  private final Runs runs;
  private final Transfers transfers;

  Sending(Machine machine, Holdings holdings, Runs runs, Transfers transfers) {
    this.host = machine.hosting().host();
    this.holdings = holdings;
    this.runs = runs;
    this.transfers = transfers;
  }

  Result capture(Capture input, Task task) {
    Copy copy = input.copy();
    liveRun(copy);
    return transfers.unhurried(
        task,
        () -> {
          Stillness still = new Stillness(copy, task);
          Mode mode =
              input.consistent()
                  ? new Mode.Frozen(still::begin, still::end, LONGEST_FREEZE)
                  : Mode.LIVE;
          return transfers.send(task, copy, input.upload(), input.base(), mode, () -> still.at);
        });
  }

  Result seal(Seal input, Task task) {
    Copy copy = input.copy();
    String upload = input.upload();
    task.turnTo("stopping");
    Instant at = holdings.hands().with(copy.instance(), task::safePoint, () -> stop(input, task));
    return upload == null
        ? new Result(null, null, null, null, at, null, List.of())
        : transfers.send(task, copy, upload, input.base(), Mode.STOPPED, () -> at);
  }

  /** Returns when the stop first began. The warden drops the run's record later. */
  private Instant stop(Seal input, Task task) {
    Copy copy = input.copy();
    Optional<Kept> usable = holdings.kept(copy).filter(it -> it.whole() && !it.isLetGo());
    if (usable.isEmpty() && input.upload() != null) {
      throw new Failed("no_copy", "the box has no whole copy " + copy.id() + " to send");
    }
    if (usable.isPresent() && usable.get().state() != Kept.State.SEALED) {
      if (task.hasExpired()) {
        throw new Failed("expired", "the task's time ran out before the stop could begin");
      }
      Kept sealed = usable.get().as(Kept.State.SEALED, host.instant());
      holdings.put(holdings.get(copy.instance()).with(sealed));
    }
    holdings
        .find(copy.instance())
        .map(Holding::run)
        .filter(run -> run.copy().equals(copy.id()))
        .ifPresent(runs::stop);
    return usable.flatMap(it -> holdings.kept(copy)).map(Kept::at).orElseGet(host::instant);
  }

  private Run liveRun(Copy copy) {
    return holdings
        .find(copy.instance())
        .flatMap(Holding::liveRun)
        .filter(run -> run.copy().equals(copy.id()))
        .orElseThrow(() -> new Failed("no_copy", "the box has no live copy " + copy.id()));
  }

  /** One freeze. The name is in hand throughout, so that nothing restarts the workload. */
  private final class Stillness {
    private final Copy copy;
    private final Task task;
    private Instant at = host.instant();
    private boolean inHand;
    private Freezer.@Nullable Frost frost;

    Stillness(Copy copy, Task task) {
      this.copy = copy;
      this.task = task;
    }

    void begin() {
      holdings.hands().take(copy.instance(), task::safePoint);
      inHand = true;
      frost = runs.freeze(liveRun(copy));
      at = host.instant();
    }

    void end() {
      try {
        if (frost != null && !frost.end()) {
          throw new Failed(
              "frozen_too_long", "the workload was thawed before the snapshot was made");
        }
      } finally {
        if (inHand) {
          holdings.hands().release(copy.instance());
        }
      }
    }
  }
}
