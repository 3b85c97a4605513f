package dev.baton.deploy.work;

import static java.util.Objects.requireNonNull;

import dev.baton.deploy.contract.FlyApp;
import dev.baton.deploy.contract.MachineConfig;
import dev.baton.deploy.contract.Spec;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.deploy.fly.FlyClient;
import dev.baton.deploy.fly.FlyException;
import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.fly.Pacer;
import dev.baton.deploy.plan.Flyctl;
import dev.baton.deploy.plan.Tag;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.step.StepContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What one step of a deploy or a clean-up works with. */
public final class Job {
  private final StepContext step;
  private final Checkpoint state;
  private final FlyClient fly;
  private final Leases leases;
  private @Nullable Spec spec;
  private boolean begun;

  public Job(StepContext step, FlyAccess access) {
    this.step = step;
    this.state = step.checkpoint(Checkpoint.class).orElseGet(Checkpoint::new);
    this.fly =
        new FlyClient(
            access, step.order().app(), new Pacer(state.pace), step::now, step.deadline());
    this.leases = new Leases(step, fly, state);
    step.save(state);
  }

  public StepContext step() {
    return step;
  }

  public Checkpoint state() {
    return state;
  }

  public FlyClient fly() {
    return fly;
  }

  public Leases leases() {
    return leases;
  }

  public String app() {
    return step.order().app();
  }

  public Instant now() {
    return step.now();
  }

  /** The time at which to judge what was read: see {@link StepContext#readsAsOf}. */
  public Instant readsAsOf() {
    return step.readsAsOf();
  }

  /** What a deploy was asked for. A clean-up has none. */
  public Spec spec() {
    if (spec == null) {
      spec = Json.read(step.order().input(), Spec.class);
    }
    return spec;
  }

  public FlyApp record() {
    return step.records().read(FlyApp.TYPE, app()).orElse(FlyApp.NEW);
  }

  public FlyApp changeRecord(UnaryOperator<FlyApp> change) {
    return step.records().change(FlyApp.TYPE, app(), it -> change.apply(it.orElse(FlyApp.NEW)));
  }

  /** False once a step should stop for now. However slow Fly is, a step gets one piece done. */
  public boolean hasTime() {
    boolean first = !begun;
    begun = true;
    return first || step.hasTime();
  }

  /** The part of the operation's id that goes into machine names. */
  public String shortId() {
    return step.operationId().substring("op-".length(), "op-".length() + 8);
  }

  public MachineConfig configOf(Member member) {
    return member.stage() == Member.Stage.COMMAND
        ? new MachineConfig(requireNonNull(spec().releaseCommand()).config())
        : spec().config(member.group());
  }

  /** Whether Baton may change it: it has sound tags, or was adopted and is still flyctl's. */
  public boolean answersFor(Machine machine) {
    return Tag.ifSound(machine, app()).isPresent()
        || (state.adopted.contains(machine.id()) && Flyctl.manages(machine));
  }

  public boolean isOfThisGeneration(Machine machine) {
    return Tag.ifSound(machine, app())
        .filter(tag -> tag.generation().equals(state.generation))
        .isPresent();
  }

  public boolean runs(Member member) {
    return requireNonNull(state.roles.get(member.group())).charAt(member.replica()) == 'r';
  }

  /** The digest of the image, once it is known. */
  public @Nullable String digest() {
    String pinned = state.pinnedImage;
    return pinned == null ? null : pinned.substring(pinned.lastIndexOf('@') + 1);
  }

  /**
   * Leases a machine and then reads it, so that what is read stays true while the lease is held.
   * Empty if it is gone. A machine on an unreachable host cannot be leased, and is only read.
   */
  public Optional<Machine> leaseAndRead(String id) {
    try {
      leases.hold(id);
    } catch (FlyException e) {
      return explainedByAbsence(id, e);
    }
    return fly.get(id);
  }

  /**
   * Says which machines are about to be looked at. Those whose leases are fresh are read together.
   */
  public void expect(List<String> ids) {
    fly.expect(ids.stream().filter(leases::isFresh).toList());
  }

  /** Renews or replaces a lease, and lets it go if its machine is gone or out of reach. */
  public void keepLease(String id) {
    try {
      leases.hold(id);
    } catch (FlyException e) {
      explainedByAbsence(id, e);
    }
  }

  /** Changes a machine under its lease. The change is given the nonce. */
  public void underLease(String id, Consumer<String> change) {
    String nonce = leases.hold(id);
    try {
      change.accept(nonce);
    } catch (FlyException e) {
      if (e.status() != 409 && e.status() != 403) {
        throw e;
      }
      leases.doubt(id);
      throw new TransientFailure(e.getMessage(), e);
    }
  }

  /** How long to wait before looking again: briefly at first, longer as a wait drags on. */
  public Duration pollDelay() {
    return Durations.tenthOf(
        step.position().spent(), Duration.ofMillis(500), Duration.ofSeconds(5));
  }

  private Optional<Machine> explainedByAbsence(String id, FlyException failure) {
    Optional<Machine> machine = fly.get(id);
    if (machine.filter(Machine::isReachable).isPresent()) {
      throw failure;
    }
    leases.forget(id);
    return machine;
  }
}
