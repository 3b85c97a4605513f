package dev.baton.deploy.work;

import static java.util.Objects.requireNonNull;

import dev.baton.deploy.contract.MachineConfig;
import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.plan.Configs;
import dev.baton.deploy.plan.Health;
import dev.baton.deploy.plan.Tag;
import dev.baton.shared.Durations;
import dev.baton.shared.state.Cause;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** Judges new machines, and starts those that should be running. */
public final class Prover {
  private static final Duration BOOT_TIMEOUT = Duration.ofMinutes(3);
  private static final Duration READ_LAG = Duration.ofSeconds(30);
  private static final Duration STAY_UP = Duration.ofSeconds(10);
  private static final Set<String> STARTABLE = Set.of("stopped", "suspended", "failed");

  private final Job job;

  public Prover(Job job) {
    this.job = job;
  }

  /** Longer than any one machine can stay wanting. */
  public Duration patience() {
    Duration interval =
        job.spec().groups().values().stream()
            .map(MachineConfig::longestCheckInterval)
            .reduce(Duration.ZERO, Duration::plus);
    return BOOT_TIMEOUT.plus(job.spec().healthTimeout()).plus(interval).plusSeconds(30);
  }

  /** Looks at a member under its lease, and keeps what was seen in the checkpoint. */
  public Verdict look(Member before) {
    Optional<Machine> read = job.leaseAndRead(before.machine());
    if (read.isEmpty()) {
      return wanting(before, false, "it is gone", "machine_lost", READ_LAG);
    }
    Machine machine = read.get();
    if (!machine.isReachable()) {
      return wanting(before, true, "its host is unreachable", "unhealthy", healthTimeout(before));
    }
    job.state().cordonsShow |= machine.json().has("cordoned");
    new Creator(job).pinFrom(machine);
    Optional<String> mismatch = mismatch(before, machine);
    if (mismatch.isPresent()) {
      return bad(before, "machine_changed", mismatch.get());
    }
    boolean sameInstance = machine.instance().equals(before.proof().instance());
    Member member = sameInstance ? before : before.with(Proof.of(machine.instance()));
    member = member.with(withUptime(member, machine));

    return judge(machine.isFailing() ? member.with(member.proof().seenFailing()) : member, machine);
  }

  private Verdict judge(Member member, Machine machine) {
    MachineConfig config = job.configOf(member);
    boolean restored = Tag.of(machine).restored();
    if (!restored && member.stage().compareTo(Member.Stage.RESTORED) >= 0) {
      return wanting(member, false, "its autostop is still off", "unhealthy", BOOT_TIMEOUT);
    }
    if (job.spec().image() != null && machine.digest().isEmpty()) {
      return wanting(member, false, "Fly shows no digest for it", "no_digest", BOOT_TIMEOUT);
    }
    boolean mayRest = (!job.runs(member) || member.proof().passed()) && !member.proof().suspect();
    if (machine.isIdle() && config.mayIdle() && mayRest) {
      return good(member, machine);
    }
    Optional<String> problem = Health.problem(machine, config).or(() -> tooYoung(member));
    if (problem.isEmpty()) {
      return good(member.with(member.proof().seenHealthy()), machine);
    }
    if (isOnlyYoung(member, machine)) {
      job.state().put(member);
      return new Verdict.Wanting(member.id() + ": " + problem.get());
    }
    boolean down = STARTABLE.contains(machine.state());
    boolean booted = machine.isStarted() || down || member.proof().booted();
    Verdict verdict =
        wanting(
            member,
            booted,
            problem.get(),
            "unhealthy",
            booted ? healthTimeout(member) : BOOT_TIMEOUT);
    if (down && verdict instanceof Verdict.Wanting) {
      job.underLease(machine.id(), nonce -> job.fly().start(machine.id(), nonce));
    }
    return verdict;
  }

  private Verdict good(Member member, Machine machine) {
    job.state().put(member);
    return new Verdict.Good(machine);
  }

  private Optional<String> mismatch(Member member, Machine machine) {
    Optional<Tag> tag =
        Tag.ifSound(machine, job.app())
            .filter(it -> it.generation().equals(job.state().generation))
            .filter(it -> it.group().equals(member.group()) && it.replica() == member.replica());
    if (tag.isEmpty()) {
      return Optional.of("its metadata was changed");
    }
    if (job.spec().image() != null
        && machine.digest().filter(it -> !it.equals(job.digest())).isPresent()) {
      return Optional.of("it runs another digest than the pinned " + job.digest());
    }
    boolean updated = !machine.instance().equals(member.proof().instance());
    return updated && !Configs.runs(machine, tag.get(), job.configOf(member))
        ? Optional.of("its config was changed")
        : Optional.empty();
  }

  private Proof withUptime(Member member, Machine machine) {
    Instant upSince = member.proof().upSince();
    if (!machine.isStarted() || !job.configOf(member).checkNames().isEmpty()) {
      return member.proof().upFrom(null);
    }
    return member
        .proof()
        .upFrom(upSince == null || machine.hasExitedSince(upSince) ? job.now() : upSince);
  }

  /** With no check, staying up is the proof. */
  private Optional<String> tooYoung(Member member) {
    Duration needed =
        Durations.clamp(job.spec().healthTimeout().dividedBy(2), Duration.ZERO, STAY_UP);
    return Optional.ofNullable(member.proof().upSince())
        .filter(since -> job.readsAsOf().isBefore(since.plus(needed)))
        .map(unused -> "it has not stayed up for " + Durations.format(needed));
  }

  /**
   * Whether it has never exited while it was waited for, and only needs watching for longer. After
   * a gap between looks, its wait may have run out before it was first seen up.
   */
  private boolean isOnlyYoung(Member member, Machine machine) {
    Instant since = member.proof().waitingSince();
    return since != null
        && member.proof().booted()
        && !machine.hasExitedSince(since)
        && Health.problem(machine, job.configOf(member)).isEmpty();
  }

  /** After a metadata write, even a healthy machine has no report until its checks next run. */
  private Duration healthTimeout(Member member) {
    Duration timeout = job.spec().healthTimeout();
    return member.proof().passed()
        ? timeout.plus(job.configOf(member).longestCheckInterval())
        : timeout;
  }

  private Verdict wanting(Member member, boolean booted, String why, String code, Duration limit) {
    Proof proof = member.proof().stillWanting(job.now(), booted);
    job.state().put(member.with(proof));
    return job.readsAsOf().isBefore(requireNonNull(proof.waitingSince()).plus(limit))
        ? new Verdict.Wanting(member.id() + ": " + why)
        : bad(member, code, why + " after " + Durations.format(limit));
  }

  private static Verdict bad(Member member, String code, String why) {
    return new Verdict.Bad(
        new Cause(
            code, "New machine %s (%s) failed: %s.".formatted(member.id(), member.name(), why)));
  }
}
