package dev.baton.simulator.box;

import static java.util.Objects.requireNonNull;

import dev.baton.agent.port.Freezer;
import dev.baton.agent.port.MachineFailure;
import dev.baton.agent.port.Probes;
import dev.baton.agent.port.Runner;
import dev.baton.bundle.contract.model.Check;
import dev.baton.bundle.contract.model.Spec;
import dev.baton.simulator.Scheduler;
import dev.baton.simulator.Violation;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for processes and containers, which tests name by label ({@code BUNDLE/ID}).
 *
 * <p>A workload listens on the port in its {@code PORT} variable, or on its first published one,
 * and crashes at once if that is taken. A check by HTTP passes if whatever listens on its port is
 * healthy, and one by TCP if anything listens. A check by command passes unless one of its words is
 * the label of a workload that does not answer.
 */
public final class MemoryWorkloads {
  static final Duration TIME_TO_STOP = Duration.ofMillis(300);

  private final List<Instance> instances = new ArrayList<>();
  private final Set<String> labels = new HashSet<>();
  private final Set<String> unhealthy = new HashSet<>();
  private final Set<String> deaf = new HashSet<>();
  private final Set<String> lingering = new HashSet<>();
  private final Set<String> denied = new HashSet<>();
  private final Scheduler scheduler;
  private final Recorder recorder;
  private int starts;

  /** One run of a workload. */
  public static final class Instance {
    private final String uid;
    private final String label;
    private final String handle;
    private final Map<String, String> env;
    private final int port;
    private String directory = "";
    private @Nullable Object frost;
    private boolean stopping;

    private Instance(String uid, String label, String handle, Map<String, String> env, int port) {
      this.uid = uid;
      this.label = label;
      this.handle = handle;
      this.env = env;
      this.port = port;
    }

    public String uid() {
      return uid;
    }

    /** As it was when this run started. */
    public String label() {
      return label;
    }

    /** With the values of its secrets. */
    public Map<String, String> env() {
      return env;
    }

    String handle() {
      return handle;
    }

    int port() {
      return port;
    }

    /** Where its data is on the box; empty unless it is an instance's. */
    String directory() {
      return directory;
    }

    /** Tells one freeze from the next, so that the end of an earlier one thaws nothing. */
    @Nullable Object frost() {
      return frost;
    }

    void setFrost(@Nullable Object frost) {
      this.frost = frost;
    }

    boolean isFrozen() {
      return frost != null;
    }
  }

  /** What runs, as data. One that has been told to stop counts as gone. */
  record Image(List<Running> running, int starts) {}

  record Running(
      String uid,
      String label,
      String handle,
      Map<String, String> env,
      int port,
      String directory) {}

  MemoryWorkloads(Scheduler scheduler, Recorder recorder) {
    this.scheduler = scheduler;
    this.recorder = recorder;
  }

  /** All that are there, with those that are stopping. */
  public List<Instance> all() {
    return List.copyOf(instances);
  }

  public boolean exists(String label) {
    return instances.stream().anyMatch(it -> it.label.equals(label));
  }

  /** Whether it runs, is healthy and has not been told to stop. */
  public boolean answers(String label) {
    return instances.stream().anyMatch(it -> it.label.equals(label) && answers(it));
  }

  /** An unhealthy workload runs and listens, but fails checks by HTTP and by command. */
  public void setHealthy(String label, boolean healthy) {
    set(unhealthy, label, !healthy);
  }

  /** One that lingers survives being stopped, until this is turned off. */
  public void linger(String label, boolean linger) {
    set(lingering, label, linger);
    if (!linger) {
      instances.removeIf(it -> it.label.equals(label) && it.stopping);
    }
  }

  /** Makes stopping it fail with no effect, or work again. */
  public void denyRemoval(String label, boolean deny) {
    set(denied, label, deny);
  }

  public void crash(String label) {
    all().stream().filter(it -> it.label.equals(label)).forEach(this::crash);
  }

  /** One that is deaf fails checks by TCP as well. */
  void setDeaf(String label, boolean member) {
    set(deaf, label, member);
  }

  Optional<Instance> running(String label) {
    return instances.stream().filter(it -> it.label.equals(label) && !it.stopping).findFirst();
  }

  Image save() {
    return new Image(
        instances.stream()
            .filter(it -> !it.stopping)
            .map(it -> new Running(it.uid, it.label, it.handle, it.env, it.port, it.directory))
            .toList(),
        starts);
  }

  void load(Image image) {
    for (Running it : image.running()) {
      Instance instance = new Instance(it.uid(), it.label(), it.handle(), it.env(), it.port());
      instance.directory = it.directory();
      instances.add(instance);
      labels.add(it.label());
    }
    starts = image.starts();
  }

  Freezer freezer(Life life) {
    return new MemoryFreezer(this, scheduler, life);
  }

  void crashAll() {
    all().forEach(this::crash);
  }

  Runner runner(Life life) {
    return new MemoryRunner(this, life);
  }

  Probes probes(Life life) {
    return (check, limit) ->
        life.call(
            "probe",
            false,
            () -> passes(check) ? Optional.empty() : Optional.of("it did not pass"));
  }

  private boolean passes(Check check) {
    String http = check.http();
    String tcp = check.tcp();
    if (http != null) {
      return listener(URI.create(http).getPort()).filter(this::answers).isPresent();
    }
    if (tcp != null) {
      return listener(Integer.parseInt(tcp.substring(tcp.lastIndexOf(':') + 1)))
          .filter(it -> !deaf.contains(it.label))
          .isPresent();
    }
    return requireNonNull(check.command()).stream()
        .filter(labels::contains)
        .allMatch(this::answers);
  }

  private boolean answers(Instance instance) {
    return !instance.stopping && !unhealthy.contains(instance.label);
  }

  private void crash(Instance instance) {
    instances.remove(instance);
    recorder.record(BoxEvent.What.CRASHED, instance.label, instance.uid);
  }

  Optional<Instance> listener(int port) {
    return instances.stream().filter(it -> port > 0 && it.port == port).findFirst();
  }

  Optional<Instance> find(String uid) {
    return instances.stream().filter(it -> it.uid.equals(uid)).findFirst();
  }

  String launch(String uid, String label, Spec spec, Map<String, String> secrets) {
    Violation.unless(find(uid).isEmpty(), () -> label + " was started twice");
    Map<String, String> env = new TreeMap<>(secrets);
    String port = "0";
    if (spec instanceof Spec.Container container) {
      env.putAll(container.env());
      if (!container.ports().isEmpty()) {
        String[] parts = container.ports().get(0).split(":", -1);
        port = parts[parts.length - 2];
      }
    } else {
      env.putAll(((Spec.Program) spec).env());
    }
    Instance instance =
        new Instance(
            uid, label, "run-" + ++starts, env, Integer.parseInt(env.getOrDefault("PORT", port)));
    if (env.containsKey("BATON_DATA_DIR")) {
      instance.directory =
          spec instanceof Spec.Container container
              ? container.volumes().get(0).source()
              : requireNonNull(env.get("BATON_DATA_DIR"));
    }
    boolean taken = listener(instance.port).isPresent();
    labels.add(label);
    instances.add(instance);
    recorder.record(BoxEvent.What.STARTED, label, uid);
    if (taken) {
      crash(instance);
    }
    return instance.handle;
  }

  void signal(Instance instance) {
    if (denied.contains(instance.label)) {
      throw new MachineFailure("operation not permitted");
    }
    Violation.unless(!instance.isFrozen(), () -> instance.label + " was stopped while frozen");
    if (!instance.stopping) {
      instance.stopping = true;
      recorder.record(BoxEvent.What.STOPPED, instance.label, instance.uid);
    }
    scheduler.after(
        TIME_TO_STOP,
        () -> instances.removeIf(it -> it.equals(instance) && !lingering.contains(it.label)));
  }

  private static void set(Set<String> set, String label, boolean member) {
    if (member) {
      set.add(label);
    } else {
      set.remove(label);
    }
  }
}
