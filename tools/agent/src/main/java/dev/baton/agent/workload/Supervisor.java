package dev.baton.agent.workload;

import dev.baton.agent.port.Clock;
import dev.baton.agent.port.Machine;
import dev.baton.agent.port.Runner;
import dev.baton.agent.port.Runner.Standing;
import dev.baton.bundle.contract.model.Kind;
import dev.baton.shared.Durations;
import dev.baton.shared.Log;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Restarts workloads that have stopped, with back-off. It needs no control plane. */
public final class Supervisor {
  private static final Duration STEADY = Duration.ofMinutes(1);
  private static final Duration CONTAINER_WATCH = Duration.ofSeconds(5);

  private final Workloads workloads;
  private final Clock clock;
  private final Log log;
  private final Duration watch;
  private final Streaks streaks;

  public Supervisor(Workloads workloads, Machine machine, Duration watch) {
    this.workloads = workloads;
    this.clock = machine.clock();
    this.log = machine.log();
    this.watch = watch;
    this.streaks = new Streaks(clock);
  }

  /** Each kind has its own rounds, so that an engine that hangs holds up no process. */
  public void start() {
    Duration slower = Durations.max(watch, CONTAINER_WATCH);
    clock.later("watch", Duration.ZERO, () -> round(Kind.PROCESS, watch));
    clock.later("watch", Duration.ZERO, () -> round(Kind.CONTAINER, slower));
  }

  /** A line on each workload that keeps stopping. */
  public List<String> troubles() {
    return workloads.all().stream()
        .flatMap(it -> streaks.trouble(it.id(), it.digest(), it.label()).stream())
        .toList();
  }

  private void round(Kind kind, Duration every) {
    streaks.endIf(id -> workloads.get(id).isEmpty());
    for (Workload workload : workloads.all()) {
      boolean due = streaks.isDue(workload.id(), workload.digest());
      if (workload.spec().kind() == kind && due && needsCare(workload)) {
        String id = workload.id();
        if (workloads.hands().tryTake(id)) {
          clock.later("restart", Duration.ZERO, () -> tend(id));
        }
      }
    }
    clock.later("watch", every, () -> round(kind, every));
  }

  private boolean needsCare(Workload workload) {
    try {
      Standing standing = workloads.look(workload.id(), workload.spec().kind());
      if (workloads.upFor(workload.id()).compareTo(STEADY) >= 0) {
        streaks.end(workload.id());
      }
      return !standing.isRunning() || !Objects.equals(standing.handle(), workload.handle());
    } catch (RuntimeException e) {
      failed(workload, e);
      return false;
    }
  }

  /** Looks again, now that it is in hand: a task may have changed it meanwhile. */
  private void tend(String id) {
    Optional<Workload> workload = workloads.get(id);
    try {
      workload.ifPresent(this::tend);
    } catch (RuntimeException e) {
      workload.ifPresent(it -> failed(it, e));
    } finally {
      workloads.hands().release(id);
    }
  }

  private void tend(Workload workload) {
    Kind kind = workload.spec().kind();
    Standing standing = workloads.look(workload.id(), kind);
    if (standing.isRunning()) {
      if (!Objects.equals(standing.handle(), workload.handle())) {
        workloads.record(workload, standing.handle());
      }
    } else if (!workload.leaving()) {
      log.write(Log.Level.WARNING, workload.label() + " is not running");
      workloads.runner(kind).prepare(workload.spec());
      workloads.launch(workload);
      streaks.restarted(workload.id(), workload.digest());
    } else if (standing.state() == Runner.State.ABSENT) {
      workloads.drop(workload.id(), kind);
    }
  }

  private void failed(Workload workload, RuntimeException e) {
    log.failure("supervising " + workload.label(), e);
    streaks.failed(workload.id(), workload.digest(), e);
  }
}
