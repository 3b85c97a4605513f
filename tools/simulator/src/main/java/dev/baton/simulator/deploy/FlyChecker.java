package dev.baton.simulator.deploy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.deploy.contract.FlyApp;
import dev.baton.deploy.contract.Kinds;
import dev.baton.deploy.contract.Release;
import dev.baton.shared.Lists;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Checker;
import dev.baton.simulator.Parsed;
import dev.baton.simulator.Violation;
import dev.baton.simulator.World;
import dev.baton.standin.model.MachineView;
import dev.baton.standin.model.Mutation;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The promises of a deploy, checked against the truth at Fly after each change that Baton makes.
 */
public final class FlyChecker implements Checker {
  private static final Set<Mutation.Action> TAKES_AWAY =
      EnumSet.of(Mutation.Action.CORDON, Mutation.Action.STOP, Mutation.Action.DELETE);

  private final World world;
  private final SimulatedFly fly;
  private final Set<String> foreign = new HashSet<>();
  private final Set<String> excused = new HashSet<>();
  private final Set<String> everUncordoned = new HashSet<>();
  private final Set<String> doomed = new HashSet<>();
  private final Set<String> inPlace = new HashSet<>();
  private final Set<String> commandsRun = new HashSet<>();

  FlyChecker(World world, SimulatedFly fly) {
    this.world = world;
    this.fly = fly;
  }

  /** Says that Baton must never touch this machine. */
  public void addForeign(String id) {
    foreign.add(id);
  }

  /** Says that the test itself has broken or stopped this machine, which is not Baton's doing. */
  public void excuse(String id) {
    excused.add(id);
  }

  @Override
  public void wrote(String actor, @Nullable Item before, Item after) {
    if (after.key().equals(Claim.key(Kinds.resource(Ask.APP)))) {
      run()
          .map(run -> run.work().checkpoint())
          .ifPresent(
              it -> {
                it.path("retirees").fieldNames().forEachRemaining(doomed::add);
                it.path("standby").forEach(id -> doomed.add(id.asText()));
                it.path("inPlace").fieldNames().forEachRemaining(inPlace::add);
              });
    }
  }

  void changed(Mutation change) {
    MachineView before = change.before();
    MachineView after = change.after();
    String what = change.action() + " of " + before.id();
    Violation.unless(!foreign.contains(before.id()), () -> what + " touched a foreign machine");
    if (!before.cordoned() || !after.cordoned()) {
      everUncordoned.add(before.id());
    }
    boolean restarts =
        change.action() == Mutation.Action.UPDATE || change.action() == Mutation.Action.CORDON;
    if (restarts && inPlace.contains(before.id()) && isBeingUpdated(before)) {
      checkUpdateInPlace(change, what);
      return;
    }
    switch (change.action()) {
      case START -> checkCommandRunsOnce(before, what);
      case CREATE -> checkCount(after, what);
      case UNCORDON ->
          Violation.unless(
              after.proved() || !after.state().equals("started") || !before.cordoned(),
              () -> what + " routed a machine that was never proved");
      case UPDATE -> checkNothingDropped(change, what);
      default -> {}
    }
    if (TAKES_AWAY.contains(change.action())) {
      Violation.unless(
          doomed.contains(before.id()), () -> what + " was not written to the claim first");
      Violation.unless(
          !releaseIds().contains(before.id()), () -> what + " hit the current release");
      checkCapacity(before, what);
      checkNothingDropped(change, what);
    }
  }

  @Override
  public void atRest() {
    FlyApp record = record();
    Violation.unless(fly.api().deletedVolumes(Ask.APP) == 0, () -> "a volume was deleted");
    Set<String> expected = new TreeSet<>(Lists.concat(releaseIds(), record.kept()));
    for (MachineView machine : ours()) {
      Violation.unless(
          expected.contains(machine.id()) || excused.contains(machine.id()),
          () -> "machine " + machine.id() + " (" + machine.name() + ") is left billing");
      Violation.unless(
          machine.leaseHolder() == null || !machine.leaseHolder().startsWith("baton"),
          () -> "machine " + machine.id() + " is still leased");
      expected.remove(machine.id());
    }
    expected.removeAll(excused);
    Violation.unless(
        expected.isEmpty(), () -> "the record names machines that are gone: " + expected);
    ours().stream()
        .filter(machine -> releaseIds().contains(machine.id()))
        .forEach(
            it ->
                Violation.unless(
                    isCapacity(it), () -> it.id() + " is in the release and not in service"));
  }

  /** Checks that the record's release is all that there is, as after any deploy that succeeded. */
  public void checkOneGeneration() {
    Set<String> ids = ours().stream().map(MachineView::id).collect(Collectors.toSet());
    Violation.unless(
        ids.equals(Set.copyOf(releaseIds())),
        () -> ids + " exist, but the release is " + releaseIds());
  }

  private boolean isBeingUpdated(MachineView machine) {
    return hasVolume(machine)
        && run()
            .filter(run -> run.position().phase() != Phase.COMMITTED && !run.kind().housekeeping())
            .isPresent();
  }

  /** One machine of a group is out at a time, and it is drained first if another can serve. */
  private void checkUpdateInPlace(Mutation change, String what) {
    MachineView machine = change.before();
    List<MachineView> others =
        ours().stream()
            .filter(
                it ->
                    hasVolume(it)
                        && groupOf(it).equals(groupOf(machine))
                        && !it.id().equals(machine.id())
                        && everUncordoned.contains(it.id()))
            .toList();
    if (isCapacity(machine) && !excused.contains(machine.id())) {
      Violation.unless(
          others.stream().allMatch(it -> isCapacity(it) || doomed.contains(it.id())),
          () -> what + " took a second machine with a volume out");
    }
    if (change.action() == Mutation.Action.UPDATE
        && machine.routed()
        && others.stream().anyMatch(MachineView::routed)) {
      checkNothingDropped(change, what);
    }
  }

  private void checkCommandRunsOnce(MachineView machine, String what) {
    boolean boots =
        machine.config().releaseCommand() && Set.of("created", "stopped").contains(machine.state());
    Violation.unless(
        !boots || commandsRun.add(machine.name()),
        () -> what + " ran the release command a second time");
  }

  private static boolean hasVolume(MachineView machine) {
    return !machine.config().json().path("mounts").isEmpty();
  }

  private void checkCount(MachineView created, String what) {
    Violation.unless(created.cordoned(), () -> what + " was not born cordoned");
    String group = groupOf(created);
    String generation = created.metadata().get("baton_generation");
    int asked = requireNonNull(created.metadata().get("baton_roles")).length();
    String operation = created.name().replaceFirst(".*-([0-9a-f]{8})-\\w+", "$1");
    long made =
        ours().stream()
            .filter(
                it ->
                    it.name().contains(operation)
                        && !it.name().endsWith("probe")
                        && groupOf(it).equals(group))
            .count();
    Violation.unless(
        made <= asked,
        () -> what + " makes " + made + " of " + asked + " in generation " + generation);
  }

  /** A group keeps at least as many machines in service as the old or the new release asks for. */
  private void checkCapacity(MachineView taken, String what) {
    if (!isCapacity(taken) || !taken.reachable() || taken.config().releaseCommand()) {
      return;
    }
    String group = groupOf(taken);
    long asked =
        record().replicas().stream().filter(replica -> replica.group().equals(group)).count();
    long left = ours().stream().filter(it -> groupOf(it).equals(group) && isCapacity(it)).count();
    Violation.unless(
        left >= asked,
        () -> what + " leaves " + left + " in service where " + asked + " were asked for");
  }

  /** A machine that has had traffic is stopped gently, and only after the routes have let go. */
  private void checkNothingDropped(Mutation change, String what) {
    MachineView machine = change.before();
    if (change.action() == Mutation.Action.CORDON
        || !everUncordoned.contains(machine.id())
        || !machine.reachable()
        || !Set.of("started", "stopping").contains(machine.state())) {
      return;
    }
    Violation.unless(
        change.action() == Mutation.Action.STOP, () -> what + " cut off a machine that had work");
    Instant cordonedAt = machine.cordonedAt();
    Violation.unless(
        !hasService(machine)
            || (cordonedAt != null
                && !world.scheduler().instant().isBefore(cordonedAt.plus(Ask.SETTLE))),
        () -> what + " came before its routes had gone");
  }

  private boolean isCapacity(MachineView machine) {
    JsonNode config = machine.config().json();
    boolean resting =
        Set.of("created", "stopped", "suspended").contains(machine.state())
            && !config.path("services").path(0).path("autostop").asText("false").equals("false");
    boolean serving = machine.healthy() && (machine.routed() || !hasService(machine));
    return !machine.cordoned() && (serving || resting || excused.contains(machine.id()));
  }

  private static boolean hasService(MachineView machine) {
    return !machine.config().json().path("services").isEmpty();
  }

  private static String groupOf(MachineView machine) {
    return machine.metadata().getOrDefault("fly_process_group", "");
  }

  private List<MachineView> ours() {
    return Lists.without(fly.api().machines(Ask.APP), machine -> foreign.contains(machine.id()));
  }

  private List<String> releaseIds() {
    return record().replicas().stream().map(Release.Replica::id).toList();
  }

  private Optional<Run> run() {
    return world.claims().claim(Kinds.resource(Ask.APP)).map(Claim::run);
  }

  FlyApp record() {
    return world
        .store()
        .get(FlyApp.TYPE.key(Ask.APP))
        .flatMap(item -> FlyApp.TYPE.open(Parsed.as(item, Envelope.class)))
        .orElse(FlyApp.NEW);
  }
}
