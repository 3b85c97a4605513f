package dev.baton.agent.instance;

import dev.baton.agent.port.Freezer;
import dev.baton.agent.port.Machine;
import dev.baton.agent.port.MachineFailure;
import dev.baton.agent.port.Runner;
import dev.baton.bundle.contract.model.Spec;
import dev.baton.shared.Hashes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Starts and stops the workload of a name. Every workload of a name bears the same mark, and
 * whatever bears it is cleared away before a start, so there are never two.
 */
final class Runs {
  private static final String MOUNT = "/data";
  private static final int READABLE = 40;

  private final Machine machine;
  private final Holdings holdings;
  private final Plane plane;
  private final String home;

  /**
   * For each name, the enrollment under which the control plane vouched for its run. It is not
   * stored, since a box may be fenced while its agent is away.
   */
  private final Map<String, String> vouched = new ConcurrentHashMap<>();

  Runs(Machine machine, Holdings holdings, Plane plane, String home) {
    this.machine = machine;
    this.holdings = holdings;
    this.plane = plane;
    this.home = home;
  }

  String enrollment() {
    return plane.enrollment().orElse("");
  }

  /** The run must be the recorded one. */
  void vouchFor(Run run) {
    vouched.put(run.spec().name(), enrollment());
  }

  boolean isVouchedFor(Run run) {
    return enrollment().equals(vouched.get(run.spec().name()));
  }

  String address(Holding holding) {
    return machine.hosting().host().address() + ":" + holding.port();
  }

  Runner.Standing look(Run run) {
    return runner(run).look(mark(run), run.handle());
  }

  boolean serves(Run run, String url) {
    return runner(run).serves(mark(run), run.handle(), url);
  }

  String logs(Run run) {
    return runner(run).logs(mark(run));
  }

  /** Fails if it plainly could not start. */
  void prepare(Holding holding, Run run) {
    runner(run).prepare(spec(holding, run));
  }

  /** Starts the recorded run unless it is running, and returns whether it did. */
  boolean ensure(Holding holding, Run run) {
    Runner.Standing standing = look(run);
    if (standing.isRunning()) {
      holdings.put(holding.withRun(run.withHandle(standing.handle())));
      return false;
    }
    prepare(holding, run);
    if (standing.state() != Runner.State.ABSENT) {
      stop(run);
    }
    launch(holding, run);
    return true;
  }

  /** Starts the recorded run, when nothing bears its mark. */
  void launch(Holding holding, Run run) {
    String handle = runner(run).start(mark(run), holding.name(), spec(holding, run), run.secrets());
    machine.log().info("started " + run);
    holdings.put(holding.withRun(run.withHandle(handle)));
  }

  /** Returns once nothing bears its mark. */
  void stop(Run run) {
    thaw(run);
    runner(run).stop(mark(run), run.handle(), run.spec().stopTimeout());
    Runner.State state = look(run).state();
    if (state != Runner.State.ABSENT) {
      throw new MachineFailure(
          state == Runner.State.FOREIGN
              ? "something that Baton did not make has its container's name"
              : "its workload was told to stop and is still there");
    }
  }

  Freezer.Frost freeze(Run run) {
    return machine.hosting().freezer().freeze(mark(run), run.kind(), run.handle());
  }

  void thaw(Run run) {
    machine.hosting().freezer().thaw(mark(run), run.kind(), run.handle());
  }

  void discardLogs(String name) {
    machine.processes().discardLogs(mark(name));
  }

  private Spec spec(Holding holding, Run run) {
    String directory = machine.hosting().volumes().path(holding.copy(run.copy()));
    String image = run.spec().image();
    Map<String, String> env = new TreeMap<>(run.spec().env());
    env.put("PORT", String.valueOf(holding.port()));
    env.put("BATON_DATA_DIR", image == null ? directory : MOUNT);
    env.put("BATON_GENERATION", String.valueOf(run.generation()));
    List<String> command = run.spec().command();
    List<String> secrets = run.spec().secrets();
    Duration grace = run.spec().stopTimeout();
    List<Spec.Mount> mounts = List.of(new Spec.Mount(directory, MOUNT, false));
    return image == null
        ? new Spec.Program(command, env, secrets, directory, grace)
        : new Spec.Container(image, command, env, secrets, "host", List.of(), mounts, grace);
  }

  private Runner runner(Run run) {
    return machine.runner(run.kind());
  }

  private String mark(Run run) {
    return mark(run.spec().name());
  }

  /** Agents that share a machine must not take each other's workloads for their own. */
  private String mark(String name) {
    return name.substring(0, Math.min(name.length(), READABLE))
        + "-"
        + Hashes.sha256(home + "\n" + name).substring(0, 12);
  }
}
