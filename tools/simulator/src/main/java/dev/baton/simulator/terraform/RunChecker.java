package dev.baton.simulator.terraform;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.state.Envelope;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Checker;
import dev.baton.simulator.Parsed;
import dev.baton.simulator.Violation;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Folder;
import dev.baton.terraform.contract.record.Status;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What exists is listed in a state that someone has; no lineage or slot is shared; one Terraform
 * works at a time; nothing is destroyed before its time; and at rest nothing is left billing.
 */
public final class RunChecker implements Checker {
  private final RunWorld runs;
  private final Map<String, Deployment> records = new TreeMap<>();
  private final Map<String, Object> workers = new TreeMap<>();
  private final Map<String, Instant> promised = new TreeMap<>();
  private final Set<String> condemned = new TreeSet<>();

  RunChecker(RunWorld runs) {
    this.runs = runs;
  }

  /** A user has been told that the run lives until then. */
  public void promise(String run, Instant until) {
    promised.merge(run, until, (one, other) -> one.isAfter(other) ? one : other);
  }

  /** A user has asked for the run's down, so its expiry no longer protects it. */
  public void condemn(String run) {
    condemned.add(run);
  }

  void startsWork(Object terraform, String lineage) {
    Violation.unless(
        workers.putIfAbsent(lineage, terraform) == null,
        () -> "two Terraforms are at work on " + lineage);
  }

  void stopsWork(Object terraform) {
    workers.values().remove(terraform);
  }

  void deletes(String name, String object) {
    Deployment run = requireNonNull(records.get(name));
    Instant now = runs.world().scheduler().instant();
    Violation.unless(
        run.status() == Status.STOPPING,
        () -> object + " is deleted while its run is " + run.status().json());
    Violation.unless(
        condemned.contains(name)
            || (run.expiry().hasPassed(now) && !promised.getOrDefault(name, now).isAfter(now)),
        () -> object + " is deleted before its time");
  }

  @Override
  public void wrote(String actor, @Nullable Item before, Item after) {
    if (after.key().partition().equals(Deployments.PARTITION)) {
      Deployment.TYPE.open(Parsed.as(after, Envelope.class)).ifPresent(this::recorded);
    }
  }

  private void recorded(Deployment run) {
    Deployment before = records.put(run.name(), run);
    if (before != null && before.status().isLive() && before.status() != Status.ADOPTING) {
      Violation.unless(before.id().equals(run.id()), () -> run.name() + " was replaced alive");
      Violation.unless(
          before.facts().lineage().equals(run.facts().lineage())
              && before.facts().serial().compareTo(run.facts().serial()) <= 0,
          () -> "the state of " + run.name() + " went back");
    }
    requireUnique("lineage", it -> it.facts().lineage());
    requireUnique(
        "slot",
        it ->
            it.identity().slot() == null
                ? it.name()
                : it.identity().place() + "#" + it.identity().slot());
    requireListed();
  }

  private void requireUnique(String what, Function<Deployment, String> held) {
    Violation.unless(
        live().map(held).distinct().count() == live().count(), () -> "two runs share a " + what);
  }

  private void requireListed() {
    Set<String> listed = new HashSet<>();
    live().forEach(run -> listed.addAll(stored(run).objects()));
    runs.folders().stream()
        .filter(SimulatedFolder::hasState)
        .forEach(folder -> listed.addAll(folder.state().objects()));
    for (SimulatedFolder folder : runs.folders()) {
      for (String object : runs.cloud().objectsOf(folder.state().lineage())) {
        Violation.unless(listed.contains(object), () -> object + " bills, and is in no state");
      }
    }
  }

  private SimulatedState stored(Deployment run) {
    return runs.world()
        .blobs()
        .get(run.state().folder().path() + run.state().state().file().sha256())
        .map(SimulatedState::read)
        .orElseThrow(() -> new Violation(run.name() + " has lost its state", null));
  }

  @Override
  public void atRest() {
    requireListed();
    for (String key : runs.world().blobs().keys()) {
      Violation.unless(
          key.matches("(instances|witnesses)/.*")
              || live().anyMatch(run -> key.startsWith(Folder.ofRun(run.id()).path())),
          () -> "the blob " + key + " is left billing");
    }
    Violation.unless(
        live().noneMatch(it -> it.status() == Status.ADOPTING || it.status() == Status.STOPPING),
        () -> "a run is left half-way");
  }

  private Stream<Deployment> live() {
    return records.values().stream().filter(run -> run.status().isLive());
  }
}
