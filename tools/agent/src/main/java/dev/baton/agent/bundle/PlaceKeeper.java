package dev.baton.agent.bundle;

import static java.util.Objects.requireNonNull;

import dev.baton.agent.port.MachineFailure;
import dev.baton.agent.port.Places;
import dev.baton.agent.port.Places.Seen;
import dev.baton.agent.task.Task;
import dev.baton.agent.workload.HealthChecks;
import dev.baton.agent.workload.Workloads;
import dev.baton.bundle.contract.model.Check;
import dev.baton.bundle.contract.model.Kind;
import dev.baton.bundle.contract.model.Spec;
import dev.baton.bundle.contract.task.Finding;
import dev.baton.bundle.contract.task.Finding.State;
import dev.baton.bundle.contract.task.Thing;
import dev.baton.bundle.contract.task.Wanted;
import dev.baton.shared.Names;
import java.util.Optional;
import java.util.Set;

/** Looks after files and directories. */
final class PlaceKeeper implements Keeper {
  private final Places places;
  private final Ledger ledger;
  private final Workloads workloads;
  private final HealthChecks health;
  private final String home;

  PlaceKeeper(Places places, Ledger ledger, Workloads workloads, HealthChecks health, String home) {
    this.places = places;
    this.ledger = ledger;
    this.workloads = workloads;
    this.health = health;
    this.home = home;
  }

  @Override
  public Finding survey(Wanted wanted, Task task) {
    Seen seen = look(wanted);
    Finding found = judge(wanted, seen);
    return found.state() == State.FOREIGN && wanted.adopt() && !isAdoptable(wanted, seen)
        ? Found.as(wanted.thing(), State.FAILED, found.detail() + ", and cannot be adopted")
        : found;
  }

  @Override
  public Finding survey(Thing thing) {
    return removable(thing, places.look(path(thing)));
  }

  @Override
  public Finding converge(Wanted wanted, Task task) {
    Thing thing = wanted.thing();
    String path = wanted.spec().place().orElseThrow();
    Seen seen = look(wanted);
    Finding found = judge(wanted, seen);
    if (found.state() == State.FOREIGN && !isAdoptable(wanted, seen)) {
      return found;
    }
    boolean alters = found.state() == State.DRIFTED || found.state() == State.FOREIGN;
    if (alters && task.hasExpired()) {
      return Found.as(thing, State.FAILED, "the task's time ran out before it could be changed");
    }
    ledger.rivals(thing, seen).forEach(rival -> ledger.drop(rival.uid()));
    if (found.state() == State.ABSENT) {
      ledger.record(thing, path, seen.real(), null, false);
      write(wanted, path, false);
    } else {
      Seen ours = ledger.owns(thing, seen) ? seen : places.mark(thing.uid(), path);
      ledger.record(thing, path, ours.real(), ours.identity(), true);
      if (alters) {
        repair(wanted, path);
      }
    }
    Check check = wanted.health();
    return Found.currentUnless(thing, check == null ? Optional.empty() : health.await(check, task));
  }

  @Override
  public Finding remove(Thing thing, Set<String> going, Task task) {
    String path = path(thing);
    Seen seen = places.look(path);
    Finding found = removable(thing, seen);
    if (found.state() == State.PRESENT) {
      Optional<String> obstacle = obstacle(thing, seen, going);
      if (obstacle.isPresent()) {
        return Found.as(thing, State.FAILED, obstacle.get());
      }
      if (task.hasExpired()) {
        return Found.as(thing, State.EXPIRED);
      }
      try {
        places.remove(seen);
      } catch (MachineFailure e) {
        return Found.as(thing, State.FAILED, e.getMessage(), found.byHand());
      }
      found = survey(thing);
    }
    if (found.state() != State.PRESENT) {
      letGo(thing, path);
    }
    return found;
  }

  @Override
  public void forget(Thing thing, Task task) {
    String path = path(thing);
    if (ledger.owns(thing, places.look(path))) {
      places.unmark(path);
    }
    letGo(thing, path);
  }

  private static boolean isAdoptable(Wanted wanted, Seen seen) {
    return wanted.adopt() && seen.type() == Ledger.typeOf(wanted.thing().kind());
  }

  private void letGo(Thing thing, String path) {
    if (ledger.get(thing.uid()).isPresent()) {
      places.unstage(thing.uid(), path);
    }
    ledger.drop(thing.uid());
  }

  /** The identity is recorded before the rename, so no crash can make our own thing foreign. */
  private void write(Wanted wanted, String path, boolean replace) {
    Thing thing = wanted.thing();
    Seen staged = places.stage(thing.uid(), wanted.spec());
    ledger.record(thing, path, staged.real(), staged.identity(), replace);
    places.publish(thing.uid(), path, replace);
    ledger.record(thing, path, staged.real(), staged.identity(), true);
  }

  private void repair(Wanted wanted, String path) {
    if (wanted.spec() instanceof Spec.Directory directory) {
      Optional.ofNullable(directory.mode()).ifPresent(mode -> places.setMode(path, mode));
    } else {
      write(wanted, path, true);
    }
  }

  private Seen look(Wanted wanted) {
    String path = wanted.spec().place().orElseThrow();
    Optional<Ledger.Entry> entry = ledger.get(wanted.thing().uid());
    if (entry.isPresent() && !entry.get().path().equals(path)) {
      throw new MachineFailure("it is already recorded at " + entry.get().path());
    }
    Seen seen = places.look(path);
    if (Ledger.within(seen.real(), home)) {
      throw new MachineFailure("its path is in the agent's own directory");
    }
    return seen;
  }

  private Finding judge(Wanted wanted, Seen seen) {
    Thing thing = wanted.thing();
    Finding found = presence(thing, seen);
    if (found.state() != State.PRESENT) {
      return found;
    }
    Optional<String> drift = drift(wanted.spec(), seen);
    return Found.as(
        thing, drift.isEmpty() ? State.CURRENT : State.DRIFTED, drift.orElse(null), found.byHand());
  }

  private Optional<String> drift(Spec spec, Seen seen) {
    if (spec instanceof Spec.File file && !places.holds(file.path(), file.content())) {
      return Optional.of("its content differs");
    }
    Optional<Integer> mode =
        spec instanceof Spec.File file
            ? Optional.of(file.mode())
            : Optional.ofNullable(((Spec.Directory) spec).mode());
    return mode.filter(it -> it != seen.mode())
        .map(it -> "its mode is %04o, not %04o".formatted(seen.mode(), it));
  }

  /** A file that has been replaced is repaired while it is declared, but is never deleted. */
  private Finding removable(Thing thing, Seen seen) {
    Finding found = presence(thing, seen);
    boolean replaced =
        ledger.get(thing.uid()).filter(it -> !seen.identity().equals(it.identity())).isPresent();
    return found.state() == State.PRESENT && replaced
        ? Found.as(thing, State.FOREIGN, "another file has been put in its place")
        : found;
  }

  private Finding presence(Thing thing, Seen seen) {
    if (seen.type() == Places.Type.NOTHING) {
      return Found.as(thing, State.ABSENT);
    }
    if (ledger.owns(thing, seen)) {
      String command = thing.kind() == Kind.FILE ? "rm " : "rm -r --one-file-system ";
      return Found.as(thing, State.PRESENT, null, command + Names.shellWord(seen.real()));
    }
    return Found.as(thing, State.FOREIGN, stranger(thing, seen));
  }

  private String stranger(Thing thing, Seen seen) {
    if (seen.type() == Places.Type.LINK) {
      return "a symbolic link is at its path";
    }
    if (seen.type() != Ledger.typeOf(thing.kind())) {
      return "something that is not a " + thing.kind() + " is at its path";
    }
    if (ledger.get(thing.uid()).filter(it -> !it.real().equals(seen.real())).isPresent()) {
      return "its path now leads somewhere else, through a symbolic link";
    }
    return ledger.rivals(thing, seen).stream()
        .filter(rival -> rival.owns(seen))
        .map(rival -> "the " + thing.kind() + " at its path belongs to " + rival.label())
        .findFirst()
        .orElse("a " + thing.kind() + " that Baton did not make is at its path");
  }

  private Optional<String> obstacle(Thing thing, Seen seen, Set<String> going) {
    if (Ledger.within(home, seen.real())) {
      return Optional.of("it holds the agent's own directory");
    }
    return ledger.all().stream()
        .filter(it -> !it.uid().equals(thing.uid()) && !going.contains(it.uid()))
        .filter(it -> Ledger.within(it.real(), seen.real()))
        .filter(it -> places.look(it.real()).type() != Places.Type.NOTHING)
        .map(it -> "it holds " + it.label() + ", which is not being removed")
        .findFirst()
        .or(() -> user(thing, seen, going));
  }

  /** The plan goes by the records, which may be ahead of what runs, or have changed since. */
  private Optional<String> user(Thing thing, Seen seen, Set<String> going) {
    String path = path(thing);
    return workloads.all().stream()
        .filter(it -> !going.contains(it.id()))
        .filter(
            it ->
                it.spec().uses().stream()
                    .anyMatch(
                        used -> Ledger.within(used, path) || Ledger.within(used, seen.real())))
        .map(it -> it.label() + " uses it, and is not being removed")
        .findFirst();
  }

  private String path(Thing thing) {
    return ledger
        .get(thing.uid())
        .map(Ledger.Entry::path)
        .orElseGet(() -> requireNonNull(thing.path()));
  }
}
