package dev.baton.standin.gce;

import dev.baton.standin.gce.ComputeState.Group;
import dev.baton.standin.gce.ComputeState.Instance;
import dev.baton.standin.gce.ComputeState.Order;
import dev.baton.standin.gce.ComputeState.Resize;
import dev.baton.standin.gce.ComputeState.Task;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * The life of requests, VMs and operations. It has no thread: each use first catches up with the
 * clock. A cancel takes effect when its operation ends, so a grant can still beat it.
 */
public final class ComputeModel {
  private final ComputeState state;
  private final ComputeHabits habits = new ComputeHabits();
  private final InstantSource clock;
  private final RandomGenerator random;

  public ComputeModel(ComputeState state, InstantSource clock, RandomGenerator random) {
    this.state = state;
    this.clock = clock;
    this.random = random;
  }

  public ComputeHabits habits() {
    return habits;
  }

  /** As it is now. */
  public synchronized ComputeState state() {
    long now = clock.millis();
    state.operations.stream()
        .filter(task -> !task.done && task.doneAt <= now)
        .sorted(Comparator.comparingLong(task -> task.doneAt))
        .forEach(
            task -> {
              catchUp(task.doneAt);
              complete(task);
            });
    catchUp(now);
    return state;
  }

  /** Grants every request that is accepted, now. */
  public synchronized void freeCapacity() {
    accepted().forEach(request -> grant(request, clock.millis()));
  }

  /** Fails every request that is accepted, for good. */
  public synchronized void failQueued(String code) {
    for (Resize request : accepted()) {
      request.errorCode = code;
      finish(request, "FAILED", clock.millis());
    }
  }

  /** Adds a VM that no request made, as a resize by hand would. */
  public synchronized void addInstance(Group group, String name, long deleteAt) {
    state().instances.add(new Instance(group, name, newId(), null, deleteAt, false));
  }

  long now() {
    return clock.millis();
  }

  Optional<Resize> find(Group group, String name) {
    return requests(group).stream().filter(it -> it.order.name().equals(name)).findFirst();
  }

  List<Resize> requests(Group group) {
    return state.requests.stream()
        .filter(it -> !it.gone && it.order.group().equals(group))
        .toList();
  }

  List<Instance> instances(Group group) {
    return state.instances.stream().filter(it -> it.group().equals(group)).toList();
  }

  String shownState(Resize request) {
    boolean fresh = request.finishedAt + habits.successShowsAfter.toMillis() > now();
    return fresh && request.state.equals("SUCCEEDED") ? "ACCEPTED" : request.state;
  }

  /** Whether the group's list has not caught up with this VM. */
  boolean lags(Instance vm) {
    long shown = now() - habits.vmsShowAfter.toMillis();
    return state.requests.stream()
        .anyMatch(it -> it.id.equals(vm.madeBy()) && it.finishedAt > shown);
  }

  Task insert(Order order) {
    if (find(order.group(), order.name()).isPresent()) {
      throw new ComputeError(
          409, "alreadyExists", "The resource '" + order.name() + "' already exists");
    }
    Task task = begin("insert", order.group(), List.of());
    task.errorCode = habits.insertError;
    if (task.errorCode == null || habits.insertErrorLeavesRequest || habits.insertFailsLate) {
      Resize request = new Resize();
      request.order = order;
      request.id = newId();
      request.createdAt = now();
      request.acceptAt = now() + habits.creatingFor.toMillis();
      if (habits.grantAfter != null) {
        request.grantAt = request.acceptAt + habits.grantAfter.toMillis();
      }
      if (task.errorCode != null && habits.insertFailsLate) {
        request.acceptAt = Long.MAX_VALUE;
        task.targets = List.of(request.id);
      } else if (task.errorCode != null) {
        request.errorCode = task.errorCode;
        finish(request, "FAILED", now());
      }
      state.requests.add(request);
    }
    return task;
  }

  /** Begins a cancel or a delete. */
  Task change(String type, Resize request) {
    String problem = "A request that is " + request.state + " does not allow a " + type;
    boolean allowed = allows(type, request);
    if (!allowed && habits.wrongState != ComputeHabits.WrongState.FAILED_OPERATION) {
      throw habits.wrongState == ComputeHabits.WrongState.CONFLICT
          ? new ComputeError(409, "conflict", problem)
          : ComputeError.invalid(problem);
    }
    Task task = begin(type, request.order.group(), List.of(request.id));
    task.errorCode = allowed ? null : "CONDITION_NOT_MET";
    return task;
  }

  Task deleteInstances(Group group, List<String> names) {
    state.instances.replaceAll(
        vm ->
            vm.group().equals(group) && names.contains(vm.name())
                ? new Instance(group, vm.name(), vm.id(), vm.madeBy(), vm.deleteAt(), true)
                : vm);
    return begin("deleteInstances", group, names);
  }

  private Task begin(String type, Group group, List<String> targets) {
    Task task = new Task();
    task.name = "operation-" + now() + "-" + Long.toHexString(random.nextLong());
    task.type = type;
    task.group = group;
    task.targets = targets;
    task.startedAt = now();
    task.doneAt = now() + habits.operationsTake.toMillis();
    state.operations.add(task);
    return task;
  }

  private void complete(Task task) {
    task.done = true;
    if (task.type.equals("deleteInstances")) {
      state.instances.removeIf(vm -> vm.deleting() && task.targets.contains(vm.name()));
      return;
    }
    for (Resize request : state.requests) {
      if (task.type.equals("insert") && task.targets.contains(request.id)) {
        request.errorCode = task.errorCode;
        request.gone = !habits.insertErrorLeavesRequest;
        finish(request, "FAILED", task.doneAt);
      }
      if (task.errorCode != null || !task.targets.contains(request.id)) {
        continue;
      }
      if (!allows(task.type, request)) {
        task.errorCode = "CONDITION_NOT_MET";
      } else if (task.type.equals("cancel")) {
        finish(request, "CANCELLED", task.doneAt);
      } else {
        request.gone = true;
      }
    }
  }

  private void catchUp(long time) {
    for (Resize request : state.requests) {
      if (request.state.equals("CREATING") && request.acceptAt <= time) {
        request.state = "ACCEPTED";
      }
      if (request.state.equals("ACCEPTED") && request.grantAt <= time) {
        grant(request, request.grantAt);
      }
      request.gone |=
          !request.waiting() && request.finishedAt + habits.purgeAfter.toMillis() <= time;
    }
    state.instances.removeIf(vm -> vm.deleteAt() <= time);
    state.operations.removeIf(
        task -> task.done && task.doneAt + Duration.ofDays(1).toMillis() <= time);
  }

  private void grant(Resize request, long time) {
    Order order = request.order;
    for (int made = 0; made < order.resizeBy(); made++) {
      String name = "vm-" + Long.toString(random.nextLong(1L << 40), Character.MAX_RADIX);
      state.instances.add(
          new Instance(
              order.group(), name, newId(), request.id, time + order.seconds() * 1000, false));
    }
    finish(request, "SUCCEEDED", time);
  }

  private List<Resize> accepted() {
    return state().requests.stream().filter(it -> it.state.equals("ACCEPTED")).toList();
  }

  /** Every id is too large for a signed long. */
  private String newId() {
    return Long.toUnsignedString(random.nextLong() | Long.MIN_VALUE);
  }

  private static void finish(Resize request, String how, long time) {
    request.state = how;
    request.finishedAt = time;
  }

  private static boolean allows(String type, Resize request) {
    return type.equals("cancel") ? request.state.equals("ACCEPTED") : !request.waiting();
  }
}
