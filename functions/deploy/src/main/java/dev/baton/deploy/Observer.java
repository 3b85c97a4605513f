package dev.baton.deploy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.deploy.contract.FlyApp;
import dev.baton.deploy.contract.Kinds;
import dev.baton.deploy.contract.MachineLooks;
import dev.baton.deploy.contract.Release;
import dev.baton.deploy.contract.Running;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.deploy.fly.FlyClient;
import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.fly.Pacer;
import dev.baton.deploy.plan.Flyctl;
import dev.baton.deploy.plan.Health;
import dev.baton.deploy.plan.Tag;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.Member;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.engine.Observations;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.engine.Timing;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Table;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes down what Fly shows of an app, for {@code baton op explain} and dry runs. It only reads.
 */
final class Observer {
  private static final int MAX_SHOWN = 600;

  private final Platform platform;
  private final FlyAccess access;

  /**
   * One machine.
   *
   * @param part what it is to Baton
   * @param progress how far the operation has taken it, while that runs
   * @param serving whether Fly routes to it now
   * @param health one word for it, which tells an idle machine from one that has crashed
   * @param problem why it is not healthy
   */
  record Seen(
      String id,
      String name,
      String region,
      String state,
      boolean cordoned,
      String part,
      @Nullable String progress,
      boolean serving,
      String health,
      @Nullable String problem) {}

  Observer(Platform platform, FlyAccess access) {
    this.platform = platform;
    this.access = access;
  }

  /** The subject is an operation's id, an app's machines, or for a dry run an app's resource. */
  void look(String id) {
    Kinds.appOf(id)
        .map(Names::app)
        .ifPresent(app -> new Observations(platform).record(id, () -> running(app)));
    MachineLooks.appOf(id)
        .filter(app -> !new MachineLooks(platform).isFresh(app))
        .ifPresent(app -> new Observations(platform).record(id, () -> observe(app, runOf(app))));
    new Operations(platform)
        .find(id)
        .ifPresent(snapshot -> new Observations(platform).record(id, () -> observe(snapshot)));
  }

  /** The machines that take work and that a deploy would replace, group by group. */
  private JsonNode running(String app) {
    FlyApp record = FlyApp.read(new Table(platform), app);
    List<Machine> listed = client(app).list();
    if (listed.isEmpty() && record.release() != null) {
      throw new TransientFailure("its list lacks the machines that Baton remembers");
    }
    Map<String, List<Machine>> groups =
        listed.stream()
            .filter(
                it ->
                    Flyctl.manages(it)
                        && !it.isCordoned()
                        && !record.standbyIds().contains(it.id()))
            .sorted(Comparator.comparing(Machine::id))
            .collect(Collectors.groupingBy(Machine::group));
    Map<String, Running.Group> running = new TreeMap<>();
    groups.forEach(
        (name, machines) -> {
          Machine first = machines.get(0);
          Release release = record.release();
          boolean asRecorded =
              release != null && Objects.equals(release.digest(), first.digest().orElse(null));
          String image =
              asRecorded
                  ? requireNonNull(release).image()
                  : first.config().json().path("image").textValue();
          String mount =
              first.mount().isObject()
                  ? first.mount().path("name").asText() + ":" + first.mount().path("path").asText()
                  : null;
          running.put(
              name,
              new Running.Group(
                  machines.size(),
                  machines.stream().map(Machine::region).toList(),
                  image,
                  first.digest().orElse(null),
                  mount,
                  first.config()));
        });
    boolean needsAdopt =
        listed.stream()
            .anyMatch(it -> Flyctl.needsAdoption(it) && !record.adopted().contains(it.id()));
    return ((ObjectNode) Json.tree(new Running(running))).put("needsAdopt", needsAdopt);
  }

  private Optional<Run> runOf(String app) {
    return Optional.ofNullable(Claim.read(new Table(platform), Kinds.resource(app)).value().run());
  }

  private FlyClient client(String app) {
    return new FlyClient(
        access,
        app,
        new Pacer(new HashMap<>()),
        platform.clock(),
        platform.now().plus(Timing.STEP_BUDGET));
  }

  private JsonNode observe(Operations.Snapshot snapshot) {
    return observe(snapshot.operation().order().app(), snapshot.run());
  }

  private JsonNode observe(String app, Optional<Run> running) {
    FlyApp record = FlyApp.read(new Table(platform), app);
    Checkpoint state =
        running
            .map(run -> run.work().checkpoint())
            .map(it -> Json.read(it, Checkpoint.class))
            .orElseGet(Checkpoint::new);
    List<Machine> machines = client(app).list();

    Set<String> unlisted = record.rememberedIds();
    unlisted.addAll(state.memberIds());
    machines.forEach(machine -> unlisted.remove(machine.id()));
    ObjectNode seen = Json.object();
    seen.set("unlisted", Json.tree(unlisted));
    return seen.set(
        "machines",
        Json.tree(
            machines.stream()
                .limit(MAX_SHOWN)
                .map(it -> describe(it, app, record, state))
                .toList()));
  }

  private static Seen describe(Machine machine, String app, FlyApp record, Checkpoint state) {
    Optional<String> problem = Health.problem(machine, machine.config());
    Optional<String> progress =
        Optional.ofNullable(state.retirees.get(machine.id()))
            .map(retiree -> retiree.stage().name())
            .or(
                () ->
                    Optional.ofNullable(state.members.get(machine.name()))
                        .map(it -> it.stage().name()));
    return new Seen(
        machine.id(),
        Names.oneLine(machine.name(), 64),
        Names.oneLine(machine.region(), 20),
        Names.oneLine(machine.state(), 20),
        machine.isCordoned(),
        part(machine, app, record, state),
        progress.map(stage -> stage.toLowerCase(Locale.ROOT).replace('_', ' ')).orElse(null),
        machine.isReachable()
            && machine.isStarted()
            && !machine.isCordoned()
            && machine.config().isPublished()
            && machine.reports().stream()
                .noneMatch(
                    it -> it.name().startsWith("servicecheck-") && it.status().equals("critical")),
        problem.isEmpty() ? "healthy" : ailment(machine),
        problem.orElse(null));
  }

  private static String ailment(Machine machine) {
    if (!machine.isReachable()) {
      return "unreachable";
    }
    if (machine.isStarted()) {
      return "unhealthy";
    }
    if (machine.isFailing()) {
      return "crashed";
    }
    return Health.canServe(machine) ? "idle" : Names.oneLine(machine.state(), 20);
  }

  private static String part(Machine machine, String app, FlyApp record, Checkpoint state) {
    String id = machine.id();
    Member member = state.members.get(machine.name());
    if (member != null) {
      // One with a volume runs the earlier release until it is updated in place.
      return member.stage() == Member.Stage.OUTDATED ? "old" : "new";
    }
    if (state.predecessors.containsKey(id)) {
      return "old";
    }
    if (record.leftover(id).isPresent() || record.isStray(id, machine.name())) {
      return "leftover";
    }
    if (record.standbyIds().contains(id)) {
      return "standby";
    }
    if (record.kept().contains(id)) {
      return "kept";
    }
    if (record.rememberedIds().contains(id)) {
      return "release";
    }
    return Tag.isOwned(machine, app) ? "unrecorded" : "foreign";
  }
}
