package dev.baton.deploy.work;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.deploy.contract.MachineConfig;
import dev.baton.deploy.fly.FlyException;
import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.plan.Tag;
import dev.baton.shared.Durations;
import dev.baton.shared.TransientFailure;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Takes one machine one move further out: cordon, wait for routes to spread, stop with its own
 * signal and timeout, delete, and read back its absence. Each move starts from a fresh read, so a
 * lost reply needs no special care.
 */
final class Retirer {
  private static final Duration LONGEST_STOP = Duration.ofMinutes(5);
  private static final Duration STOP_SLACK = Duration.ofSeconds(15);

  private final Job job;
  private final Duration settle;

  Retirer(Job job, Duration settle) {
    this.job = job;
    this.settle = settle;
  }

  Retiree move(Retiree retiree) {
    Optional<Machine> read = read(retiree.id());
    if (read.isEmpty()) {
      return retiree.nextLook() == null ? neverSeen(retiree) : removed(retiree);
    }
    Machine machine = read.get();
    if (machine.state().equals("destroying")) {
      return poll(retiree);
    }
    if (!machine.isReachable()) {
      return forceOffLostHost(retiree, machine);
    }
    if (!job.answersFor(machine)) {
      return retiree.ended(Retiree.Stage.SPARED, "someone has changed its metadata or its images");
    }
    if (!retiree.drain() && machine.isCordoned()) {
      return delete(retiree, true);
    }
    if (!retiree.drain()
        && job.state().cordonsShow
        && job.state().memberIds().contains(machine.id())) {
      // Someone else has uncordoned a candidate, so it may be serving.
      job.state().kept.add(machine.id());
      return retiree.ended(Retiree.Stage.KEPT, null);
    }
    // Such a machine needs no cordon: if the proxy starts it meanwhile, Fly refuses the delete.
    if (Set.of("stopped", "created").contains(machine.state()) && retiree.failures() == 0) {
      return delete(retiree, false);
    }
    return drain(retiree, machine);
  }

  private Optional<Machine> read(String id) {
    if (job.leases().isFresh(id)) {
      return job.fly().get(id);
    }
    return job.fly()
        .get(id)
        .flatMap(
            it ->
                it.isReachable() && !it.state().equals("destroying")
                    ? job.leaseAndRead(id)
                    : Optional.of(it));
  }

  private Retiree drain(Retiree retiree, Machine machine) {
    String id = machine.id();
    boolean cordoned =
        machine.isCordoned()
            || (!job.state().cordonsShow && retiree.stage() != Retiree.Stage.DOOMED);
    if (!cordoned && !machine.config().services().isEmpty()) {
      job.underLease(id, nonce -> job.fly().cordon(id, nonce));
      job.state().lastCordonedAt = job.now();
      return retiree
          .at(Retiree.Stage.CORDONED, job.now())
          .lookAgainAt(job.now().plus(wait(machine)));
    }
    if (machine.isIdle() || machine.state().equals("failed")) {
      return delete(retiree, !machine.state().equals("stopped"));
    }
    if (retiree.stage() == Retiree.Stage.DOOMED) {
      // Nothing says when it was cordoned, so the wait starts now.
      return retiree
          .at(Retiree.Stage.CORDONED, job.now())
          .lookAgainAt(job.now().plus(wait(machine)));
    }
    return stop(retiree, machine);
  }

  private Duration wait(Machine machine) {
    return machine.config().isPublished() ? settle : Duration.ZERO;
  }

  private Retiree stop(Retiree retiree, Machine machine) {
    JsonNode own = machine.config().json().path("stop_config");
    Duration timeout = MachineConfig.duration(own.path("timeout")).orElse(null);
    if (own.hasNonNull("timeout")
        && (timeout == null || timeout.isNegative() || timeout.compareTo(LONGEST_STOP) > 0)) {
      return retiree.ended(
          Retiree.Stage.LEFT, "its stop timeout is invalid, so it cannot be drained");
    }
    if (retiree.stage() == Retiree.Stage.STOPPING) {
      Duration allowed = requireNonNullElse(timeout, LONGEST_STOP).plus(STOP_SLACK);
      return job.readsAsOf().isBefore(requireNonNull(retiree.since()).plus(allowed))
          ? poll(retiree)
          : retiree.ended(Retiree.Stage.LEFT, "it did not stop in " + Durations.format(allowed));
    }
    if (!machine.state().equals("stopping")) {
      markRetiring(machine);
      String signal = own.path("signal").textValue();
      job.underLease(machine.id(), nonce -> job.fly().stop(machine.id(), nonce, signal, timeout));
    }
    return poll(retiree.at(Retiree.Stage.STOPPING, job.now()));
  }

  /** The mark only helps a control plane that has lost its table, so a failure is passed over. */
  private void markRetiring(Machine machine) {
    if (Tag.ifSound(machine, job.app())
        .filter(tag -> tag.stage() == Tag.Stage.ACTIVE || tag.stage() == Tag.Stage.CANDIDATE)
        .isPresent()) {
      String nonce = job.leases().hold(machine.id());
      try {
        job.fly().stamp(machine.id(), nonce, Map.of(Tag.PHASE, Tag.Stage.RETIRING.text()));
      } catch (FlyException e) {
        job.leases().doubt(machine.id());
      }
    }
  }

  /** A retiree is Baton's by the claim's own word, and the record knows whether it has a volume. */
  private Retiree forceOffLostHost(Retiree retiree, Machine machine) {
    if (machine.config().hasVolume() || job.record().withVolumes().contains(machine.id())) {
      return retiree.ended(Retiree.Stage.SPARED, "its host is unreachable and it has a volume");
    }
    if (!machine.isOnLostHost()) {
      throw new TransientFailure("Fly does not know the state of its host");
    }
    job.step().warn("Machine " + machine.id() + " is on an unreachable host: deleted by force.");
    HeldLease held = job.state().leases.get(machine.id());
    job.fly().delete(machine.id(), held == null ? null : held.nonce(), true);
    return poll(retiree);
  }

  private Retiree delete(Retiree retiree, boolean force) {
    job.underLease(retiree.id(), nonce -> job.fly().delete(retiree.id(), nonce, force));
    return poll(retiree);
  }

  /** A read can lag a create, so a new machine that seems gone is still looked out for. */
  private Retiree neverSeen(Retiree retiree) {
    Optional<Member> member =
        job.state().members.values().stream()
            .filter(it -> retiree.id().equals(it.id()))
            .findFirst();
    member.ifPresent(it -> job.state().doubtfulNames.add(it.name()));
    Retiree gone = removed(retiree);
    return member.isPresent() ? gone.ended(Retiree.Stage.ABSENT, null) : gone;
  }

  private Retiree removed(Retiree retiree) {
    job.leases().forget(retiree.id());
    return retiree.ended(Retiree.Stage.REMOVED, null);
  }

  private Retiree poll(Retiree retiree) {
    return retiree.lookAgainAt(job.now().plus(job.pollDelay()));
  }
}
