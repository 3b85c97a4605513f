package dev.baton.agent.workload;

import dev.baton.agent.port.Machine;
import dev.baton.agent.port.MachineFailure;
import dev.baton.agent.port.Runner;
import dev.baton.agent.port.Runner.Standing;
import dev.baton.agent.port.Runner.State;
import dev.baton.agent.store.Shelf;
import dev.baton.agent.task.Task;
import dev.baton.bundle.contract.model.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The record of each workload, written before it is started and dropped once it is gone. */
public final class Workloads {
  private static final Duration DEFAULT_GRACE = Duration.ofSeconds(10);

  private final Machine machine;
  private final Shelf<Workload> shelf;
  private final Turns hands;
  private final Map<String, Sighting> sightings = new ConcurrentHashMap<>();

  private record Sighting(@Nullable String handle, Duration since) {}

  /** How a removal ended. */
  public enum Removal {
    GONE,
    LINGERS,
    FOREIGN,
    TOO_LATE
  }

  public Workloads(Machine machine) {
    this.machine = machine;
    this.shelf = new Shelf<>(machine.disk(), "workloads", Workload.class);
    this.hands = new Turns(machine.clock());
  }

  public List<Workload> all() {
    return shelf.all();
  }

  public Optional<Workload> get(String id) {
    return shelf.get(id);
  }

  public Standing look(String id, Kind kind) {
    Standing standing = runner(kind).look(id, handle(id));
    Sighting last = sightings.get(id);
    if (!standing.isRunning()) {
      sightings.remove(id);
    } else if (last == null || !Objects.equals(last.handle(), standing.handle())) {
      sightings.put(id, new Sighting(standing.handle(), machine.clock().now()));
    }
    return standing;
  }

  /** Makes it run as wanted. One that already does is not disturbed. */
  public void ensure(Workload wanted, Task task) {
    String id = wanted.id();
    hands.take(id, task::safePoint);
    try {
      Standing standing = look(id, wanted.spec().kind());
      Optional<Workload> same = get(id).filter(it -> it.differenceFrom(wanted).isEmpty());
      if (same.isPresent() && standing.isRunning()) {
        Workload current = wanted.withHandle(standing.handle());
        if (!current.equals(same.get())) {
          shelf.put(id, current);
        }
        return;
      }
      runner(wanted.spec().kind()).prepare(wanted.spec());
      task.safePoint();
      if (standing.isRunning() && task.hasExpired()) {
        throw new MachineFailure("the task's time ran out before it could be replaced");
      }
      launch(wanted);
    } finally {
      hands.release(id);
    }
  }

  /** Stops it for good, and reads back whether it has gone. */
  public Removal remove(String id, Kind kind, Task task) {
    hands.take(id, task::safePoint);
    try {
      State before = look(id, kind).state();
      task.safePoint();
      if (task.hasExpired()) {
        return Removal.TOO_LATE;
      }
      if (before == State.RUNNING || before == State.REMAINS) {
        get(id).ifPresent(workload -> shelf.put(id, workload.asLeaving()));
        if (!stop(id, kind)) {
          return Removal.LINGERS;
        }
      }
      drop(id, kind);
      return before == State.FOREIGN ? Removal.FOREIGN : Removal.GONE;
    } finally {
      hands.release(id);
    }
  }

  /** Leaves it as it is, unsupervised. */
  public void forget(String id, Task task) {
    hands.take(id, task::safePoint);
    try {
      shelf.remove(id);
      sightings.remove(id);
    } finally {
      hands.release(id);
    }
  }

  /** For how long its present run has been seen running. */
  Duration upFor(String id) {
    Sighting sighting = sightings.get(id);
    return sighting == null ? Duration.ZERO : machine.clock().now().minus(sighting.since());
  }

  Runner runner(Kind kind) {
    return machine.runner(kind);
  }

  /** Whoever changes a workload has its id in hand. */
  Turns hands() {
    return hands;
  }

  /** Clears any earlier run away first, so that what bears the mark is what the record says. */
  void launch(Workload workload) {
    String id = workload.id();
    Kind kind = workload.spec().kind();
    State state = look(id, kind).state();
    if (state == State.FOREIGN) {
      throw new MachineFailure("something that Baton did not make has its name");
    }
    if (state != State.ABSENT && !stop(id, kind)) {
      throw new MachineFailure("its earlier run was told to stop and is still there");
    }
    shelf.put(id, workload.withHandle(null));
    String handle = runner(kind).start(id, workload.label(), workload.spec(), workload.secrets());
    machine.log().info("started " + workload.label());
    record(workload, handle);
  }

  void record(Workload workload, @Nullable String handle) {
    shelf.put(workload.id(), workload.withHandle(handle));
  }

  void drop(String id, Kind kind) {
    runner(kind).discardLogs(id);
    shelf.remove(id);
  }

  private boolean stop(String id, Kind kind) {
    runner(kind).stop(id, handle(id), get(id).map(Workload::grace).orElse(DEFAULT_GRACE));
    return look(id, kind).state() == State.ABSENT;
  }

  private @Nullable String handle(String id) {
    return get(id).map(Workload::handle).orElse(null);
  }
}
