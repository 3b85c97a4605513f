package dev.baton.simulator;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.engine.Timing;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.Expired;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Outcome;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Pin;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Signal;
import dev.baton.shared.store.Item;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The promises that rest on claims, checked on each write from the stored items alone. */
public final class ClaimChecker implements Checker {
  /** The kinds that no freeze of an app stops, known here apart from the code that decides it. */
  private static final Set<String> EXEMPT =
      Set.of(
          "rollback",
          "failover",
          "instance-snapshot",
          "instance-upkeep",
          "run-check",
          "capacity-release",
          "capacity-cleanup");

  /** The kinds that register in no app. */
  private static final Set<String> OF_NO_APP =
      Set.of("bundle-plan", "drain", "reap", "capacity-survey");

  private final Trace trace;
  private final InstantSource clock;
  private final Map<String, Claim> claims = new HashMap<>();
  private final Map<String, String> leaseHolders = new HashMap<>();
  private final Map<String, Shift> shifts = new HashMap<>();
  private final Set<String> started = new TreeSet<>();
  private final Set<String> refused = new HashSet<>();
  private final Set<String> aborted = new HashSet<>();
  private final Map<String, Instant> frozenUntil = new HashMap<>();
  private final Set<String> recordWrites = new HashSet<>();
  private final Map<String, Outcome> outcomes = new HashMap<>();
  private int largestClaim;

  /** The step that a worker took the lease for, and when its lease was to end. */
  public record Shift(String resource, String operation, String step, Instant leaseEnd) {}

  ClaimChecker(Trace trace, InstantSource clock) {
    this.trace = trace;
    this.clock = clock;
  }

  /**
   * Says that a freeze has been acknowledged, or that an unfreeze is about to be asked for.
   *
   * @param name that of an admission: an app, a box or every app
   */
  public void setFrozen(String name, boolean isFrozen) {
    setFrozenUntil(name, isFrozen ? Instant.MAX : Instant.MIN);
  }

  /** Says that a freeze which lifts by itself has been acknowledged. */
  public void setFrozenUntil(String name, Instant until) {
    frozenUntil.put(name, until);
  }

  public Optional<Claim> claim(String resource) {
    return Optional.ofNullable(claims.get(resource));
  }

  public Set<String> started() {
    return Collections.unmodifiableSet(started);
  }

  public Optional<Outcome> outcome(String operation) {
    return Optional.ofNullable(outcomes.get(operation));
  }

  /** In characters. */
  public int largestClaim() {
    return largestClaim;
  }

  /** Says that a test has written this claim itself. */
  public void expect(Claim claim) {
    claims.put(claim.resource(), claim);
  }

  /** Takes note of an operation that ended in another world. */
  void endedEarlier(Item item) {
    if (item.key().partition().startsWith(Operation.PARTITION_PREFIX) && !Expired.is(item)) {
      Operation operation = Parsed.as(item, Operation.class);
      if (operation.stage() == Operation.Stage.ENDED) {
        started.add(operation.id());
        outcomes.put(operation.id(), requireNonNull(operation.outcome()));
      }
    }
  }

  @Override
  public void inserted(Item item) {
    endedEarlier(item);
    if (item.key().partition().startsWith(Claim.PARTITION_PREFIX)) {
      Claim claim = Parsed.as(item, Claim.class);
      expect(claim);
      claim.unfinished().ifPresent(run -> started.add(run.id()));
    }
  }

  void forget() {
    claims.clear();
    started.clear();
  }

  /** Checks that a worker which is about to call a provider is still within its time. */
  public void sending(String actor) {
    Shift shift = shifts.get(actor);
    if (shift != null) {
      Instant deadline = shift.leaseEnd().minus(Timing.WORKER_LEASE).plus(Timing.STEP_BUDGET);
      Violation.unless(
          !clock.instant().isAfter(deadline), () -> actor + " sent a call after its deadline");
    }
  }

  @Override
  public void wrote(String actor, @Nullable Item before, Item after) {
    String partition = after.key().partition();
    if (partition.startsWith(Claim.PARTITION_PREFIX)) {
      largestClaim = Math.max(largestClaim, after.body().length());
      Claim claim = Parsed.as(after, Claim.class);
      Claim old = claims.put(claim.resource(), claim);
      claimChanged(
          actor, old == null ? new Claim(claim.resource(), 0, null, 0, null, null) : old, claim);
    } else if (partition.startsWith(Operation.PARTITION_PREFIX) && !Expired.is(after)) {
      operationChanged(Parsed.as(after, Operation.class));
    } else if (partition.startsWith(Envelope.PARTITION_PREFIX)) {
      recordChanged(actor, before, after);
    }
  }

  private void claimChanged(String actor, Claim before, Claim after) {
    Violation.unless(
        after.fence() >= before.fence() && after.generation() >= before.generation(),
        () -> "the fence or generation of " + after.resource() + " went back");
    Run old = before.run();
    Run run = after.run();
    if (old != null && (run == null || !run.id().equals(old.id()))) {
      Violation.unless(
          old.outcome() != null, () -> old.id() + " lost its claim while it was running");
    }
    if (run == null) {
      return;
    }
    if (old == null || !run.id().equals(old.id())) {
      began(run);
    } else if (run.turn().parkedBy().isPresent() && after.fence() > before.fence()) {
      leaseHolders.remove(after.resource());
    } else {
      changed(actor, before, after);
    }
    long told = old == null ? 0 : old.outbox().last();
    run.outbox().events().stream()
        .filter(event -> event.sequence() > told)
        .forEach(
            event ->
                trace.add(
                    actor,
                    "[%s %s] %s"
                        .formatted(run.id().substring(0, 11), event.step(), event.message())));
  }

  private void began(Run run) {
    Violation.unless(started.add(run.id()), () -> run.id() + " started twice");
    Violation.unless(!refused.contains(run.id()), () -> run.id() + " started after it was refused");
    Pin pin = run.pin();
    String kind = run.kind().name();
    Violation.unless(
        pin.admissions().stream().noneMatch(it -> Admission.boxOf(it).isPresent() && isFrozen(it)),
        () -> run.id() + " started on a closed box");
    if (!OF_NO_APP.contains(kind)) {
      Violation.unless(
          pin.admissions().contains(pin.app()), () -> run.id() + " started unregistered");
      Violation.unless(
          EXEMPT.contains(kind) || !(isFrozen(pin.app()) || isFrozen(Admission.EVERY_APP)),
          () -> run.id() + " started in a frozen app");
    }
  }

  private boolean isFrozen(String name) {
    return frozenUntil.getOrDefault(name, Instant.MIN).isAfter(clock.instant());
  }

  private void changed(String actor, Claim before, Claim after) {
    Run old = requireNonNull(before.run());
    Run run = requireNonNull(after.run());
    String worker = run.turn().worker();
    // A worker that never learnt of its lease may take another, by a write that does nothing else.
    boolean mayLease =
        !shifts.containsKey(actor)
            || (after.fence() > before.fence()
                && run.work().equals(old.work())
                && run.position().equals(old.position())
                && run.outcome() == null);
    if (worker != null && !worker.equals(old.turn().worker()) && mayLease) {
      leaseHolders.put(after.resource(), actor);
      shifts.put(
          actor, new Shift(after.resource(), run.id(), run.position().step(), run.turn().dueAt()));
    }
    if (run.outcome() != null && after.fence() > before.fence() && old.work().effects().isEmpty()) {
      // Ended from outside, by a write that takes the lease and gives it back at once.
      leaseHolders.put(after.resource(), actor);
    }
    boolean worked =
        !run.work().equals(old.work().withAnswersFrom(run.work().tasks()))
            || !run.position().step().equals(old.position().step())
            || !Objects.equals(run.outcome(), old.outcome())
            || !Objects.equals(worker, old.turn().worker());
    Violation.unless(
        !worked || actor.equals(leaseHolders.get(after.resource())),
        () -> actor + " changed " + run.id() + " without holding its lease");
    if (run.signal(Signal.Type.ABORT).isPresent()) {
      aborted.add(run.id());
    }
    Outcome outcome = run.outcome();
    boolean won =
        run.position().phase() == Phase.COMMITTED || (outcome != null && outcome.error() == null);
    Violation.unless(
        !won || !aborted.contains(run.id()), () -> run.id() + " committed after its abort");
    Violation.unless(
        old.position().phase() == Phase.FORWARD || old.position().phase() == run.position().phase(),
        () -> run.id() + " turned round");
    if (outcome != null) {
      outcomes.put(run.id(), outcome);
    }
  }

  private void operationChanged(Operation operation) {
    String id = operation.id();
    if (operation.stage() == Operation.Stage.REFUSED) {
      Violation.unless(!started.contains(id), () -> id + " was refused although it had started");
      refused.add(id);
    } else {
      refused.remove(id);
    }
  }

  /** A step's write must be the one that its claim has journalled, and must land only once. */
  private void recordChanged(String actor, @Nullable Item before, Item after) {
    Shift shift = shifts.get(actor);
    Envelope old = before == null ? Envelope.EMPTY : Parsed.as(before, Envelope.class);
    if (shift == null || Parsed.as(after, Envelope.class).equals(old)) {
      return;
    }
    boolean journalled =
        claim(shift.resource()).flatMap(claim -> claim.runOf(shift.operation())).stream()
            .flatMap(run -> run.work().effects().stream())
            .flatMap(effect -> Stream.ofNullable(effect.record()))
            .anyMatch(
                write -> write.key().equals(after.key()) && write.version() == after.version() - 1);
    Violation.unless(
        journalled, () -> "a write of " + after.key() + " landed after it had been given up");
    Violation.unless(
        recordWrites.add(shift.operation() + shift.step() + after.key()),
        () -> "the step " + shift.step() + " changed " + after.key() + " twice");
  }
}
