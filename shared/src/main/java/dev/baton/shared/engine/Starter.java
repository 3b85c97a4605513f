package dev.baton.shared.engine;

import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.plane.Floor;
import dev.baton.shared.plane.PlaneState;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Expired;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Pin;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Work;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Starts operations: pin the claim's version, register in the admissions, then write the claim
 * conditionally on the pin. That one write is the start.
 */
public final class Starter {
  private static final int ATTEMPTS = 10;

  private final Platform platform;
  private final Table table;
  private final Admissions admissions;
  private final Pins pins;

  /**
   * An accepted order.
   *
   * @param repeated whether an earlier request with the same key had started it
   */
  public record Started(String id, boolean repeated) {}

  public Starter(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
    this.admissions = new Admissions(platform);
    this.pins = new Pins(table);
  }

  /**
   * Starts the order's operation, or finds the one that its key started.
   *
   * @param precondition the kind's own test, run once the claim is pinned; it throws a refusal
   * @throws Refusal if this request has not started it and never will
   */
  public Started start(Order order, Runnable precondition) {
    String id = order.operationId();
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Optional<Row<Operation>> known = Operation.ofKey(table, order.key());
      known.ifPresent(row -> requireSameRequest(row.value(), order));
      Row<Claim> claim = readOnceEnded(order.resource());
      if (known.isEmpty() && claim.value().runOf(id).isPresent()) {
        // Another request with this key started in between, and the two are not compared yet.
        continue;
      }
      if (known.filter(Starter::hasStarted).isPresent() || claim.value().runOf(id).isPresent()) {
        // The request that started it may have died before it sent the first hint.
        claim.value().runOf(id).ifPresent(new Waker(platform)::wakeWhenDue);
        return new Started(id, true);
      }
      try {
        requireFree(claim.value());
        admissions.requireOpen(order);
        if (pinAndStart(order, known, claim, precondition)) {
          return new Started(id, false);
        }
      } catch (Refusal refusal) {
        if (neverStarts(id, refusal)) {
          throw refusal;
        }
      }
    }
    throw Refusal.notYet(order.resource() + " keeps changing");
  }

  /**
   * For a request that can no longer be made into an order, perhaps because it has been carried
   * out: finds the operation that its key started, or throws the refusal once none can start.
   *
   * @param identity an order that is right in its key, kind, resource and fingerprint
   */
  public Started repeatOr(Refusal refusal, Order identity) {
    String id = identity.operationId();
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Optional<Row<Operation>> known = Operation.ofKey(table, identity.key());
      known.ifPresent(row -> requireSameRequest(row.value(), identity));
      if (known.filter(Starter::hasStarted).isPresent()) {
        Claim.read(table, identity.resource())
            .value()
            .runOf(id)
            .ifPresent(new Waker(platform)::wakeWhenDue);
        return new Started(id, true);
      }
      if (neverStarts(id, refusal)) {
        throw refusal;
      }
    }
    throw Refusal.notYet(identity.resource() + " keeps changing");
  }

  /**
   * Why an operation on the resource would be refused right now, if it would. It writes nothing.
   */
  public Optional<Refusal> obstacle(String app, String resource) {
    return obstacle(resource, () -> admissions.requireOpen(app));
  }

  /** The same, for an operation that ignores a freeze. */
  public Optional<Refusal> obstacle(String resource) {
    return obstacle(resource, () -> {});
  }

  private Optional<Refusal> obstacle(String resource, Runnable open) {
    try {
      requireFree(Claim.read(table, resource).value());
      open.run();
      return Optional.empty();
    } catch (Refusal refusal) {
      return Optional.of(refusal);
    }
  }

  private boolean pinAndStart(
      Order order, Optional<Row<Operation>> known, Row<Claim> claim, Runnable precondition) {
    Pin pin =
        new Pin(
            order.operationId(),
            order.app(),
            order.resource(),
            claim.version(),
            order.admissions());
    Optional<Row<Operation>> pending = pin(order, known, pin);
    if (pending.isEmpty()) {
      return false;
    }
    new Listings(table).add(pending.get().value());
    List<Admission> registered = new ArrayList<>();
    for (String name : pin.admissions()) {
      registered.add(admissions.register(name, order, pin));
    }
    admissions.requireEveryAppOpen(order);
    precondition.run();
    if (registered.stream()
        .anyMatch(it -> admissions.read(it.name()).value().epoch() != it.epoch())) {
      return false;
    }
    Instant now = platform.now();
    Run run =
        Run.starting(pin, order.kind(), now)
            .with(new Work(null, List.of(), order.warnings(), List.of()))
            .tell(now, "Requested by " + order.requestedBy());
    boolean started = table.write(claim, aboveFloor(claim.value()).with(run)).isPresent();
    if (started) {
      new Waker(platform).wakeWhenDue(run);
    }
    return started;
  }

  /** A claim that no worker has had here may have been used in a table that is lost. */
  private Claim aboveFloor(Claim claim) {
    Floor floor = claim.fence() == 0 ? PlaneState.read(table).value().floor() : null;
    return floor == null ? claim : claim.leapt(floor.generation(), floor.fence());
  }

  /** Returns the operation, pending on that pin, or empty if another writer got in between. */
  private Optional<Row<Operation>> pin(Order order, Optional<Row<Operation>> known, Pin pin) {
    if (known.isPresent()) {
      Pin earlier = known.get().value().pin();
      if (earlier.equals(pin)) {
        return known;
      }
      if (pins.voidUnlessStarted(earlier)) {
        return Optional.empty();
      }
    }
    Instant now = platform.now();
    Operation pending =
        new Operation(
            order, now, pin, Operation.Stage.PENDING, now.plus(Timing.START_WINDOW), null);
    if (known.isPresent()) {
      return table.write(known.get(), pending);
    }
    return table
        .write(Row.absent(Operation.TYPE, Operation.key(pin.operation()), pending), pending)
        .or(
            () ->
                Expired.find(table, pin.operation())
                    .filter(expired -> !expired.value().ran())
                    .flatMap(refused -> table.replace(refused, Operation.TYPE, pending)));
  }

  /** A refusal may be given only once no pin of the operation can still start it. */
  private boolean neverStarts(String id, Refusal refusal) {
    Optional<Row<Operation>> read = Operation.find(table, id);
    if (read.isEmpty() || read.get().value().stage() == Operation.Stage.REFUSED) {
      return true;
    }
    Cause why = new Cause(refusal.code(), refusal.getMessage());
    return !hasStarted(read.get()) && pins.refuseUnlessStarted(read.get(), why, platform.now());
  }

  /** Whoever has been told that an operation ended must find its claim free. */
  private Row<Claim> readOnceEnded(String resource) {
    Row<Claim> claim = Claim.read(table, resource);
    Run run = claim.value().run();
    if (run == null || run.outcome() == null) {
      return claim;
    }
    new Ender(platform).finish(run);
    return Claim.read(table, resource);
  }

  private static boolean hasStarted(Row<Operation> row) {
    Operation.Stage stage = row.value().stage();
    return stage == Operation.Stage.STARTED || stage == Operation.Stage.ENDED;
  }

  private static void requireSameRequest(Operation known, Order order) {
    Order first = known.order();
    if (!first.fingerprint().equals(order.fingerprint())
        || !first.resource().equals(order.resource())
        || !first.kind().name().equals(order.kind().name())) {
      throw Refusal.conflict(
          "key_reused",
          "the key %s belongs to %s, a different request: use a new key"
              .formatted(Names.quote(order.key()), known.id()));
    }
  }

  /** Refuses if an operation holds the claim. */
  public static void requireFree(Claim claim) {
    Run run = claim.run();
    if (run != null) {
      throw new Refusal(
          run.kind().housekeeping() ? Refusal.Reason.NOT_YET : Refusal.Reason.CONFLICT,
          "busy",
          "%s is busy with %s %s: follow it with `baton op wait %s`"
              .formatted(claim.resource(), run.kind().name(), run.id(), run.id()));
    }
  }

  /**
   * Refuses if the admission holds a freeze.
   *
   * @deprecated Use {@link Admissions}, which also knows when a freeze has run out.
   */
  @Deprecated
  public static void requireOpen(Admission admission) {
    Admissions.requireNoFreeze(admission.name(), admission.freeze());
  }
}
