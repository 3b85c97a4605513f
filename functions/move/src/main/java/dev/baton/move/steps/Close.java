package dev.baton.move.steps;

import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.record.Chores;
import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Snapshot;
import dev.baton.shared.Durations;
import dev.baton.shared.box.Member;
import dev.baton.shared.box.Routers;
import dev.baton.shared.box.wire.Urls;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Phase;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The last step of every path: it takes the mark off the record, and notes what is still owed. */
record Close(@Override String name) implements Step<Moving> {
  /** Longer than an upload's URL lives. */
  private static final Duration LAST_UPLOAD = Urls.LIFE.plusMinutes(5);

  private static final Duration RETRY = Duration.ofMinutes(1);
  private static final Duration LONGEST_RETRY = Duration.ofMinutes(10);
  private static final Duration MAKE_WAY = Duration.ofSeconds(20);

  static Close done() {
    return new Close("finish");
  }

  static Close undone() {
    return new Close("stop");
  }

  @Override
  public Decision run(Moving op) {
    if (!op.is(Kinds.CREATE) || op.phase() == Phase.COMMITTED) {
      op.change(record -> closed(op, record));
    }
    Witnesses.close(op);
    return Ending.of(op);
  }

  private static Instance closed(Moving op, Instance before) {
    Instance record =
        op.get(Fact.TAKEN)
            .filter(unused -> sealIsAllThatIsLeft(op))
            .map(before::with)
            .orElse(before);
    Chores chores = record.chores();
    Instant now = op.step.now();
    boolean start = startOwed(op, record);
    boolean route = routeOwed(op, chores);
    boolean attempted = op.phase() != Phase.UNDOING && TakeSnapshot.isDue(op, record);
    Duration rest = op.has(Fact.BEHIND) ? LONGEST_RETRY : MAKE_WAY;
    Instant notBefore = op.is(Kinds.UPKEEP) && op.phase() == Phase.UNDOING ? now.plus(rest) : now;
    return (op.phase() == Phase.COMMITTED || sealIsAllThatIsLeft(op) ? op.pruned(record) : record)
        .marked(null, op.step.generation())
        .with(
            new Chores(
                nextSnapshot(op, record, attempted),
                start,
                route,
                collectAt(op, record),
                notBefore,
                problem(op, chores, attempted),
                foundDamage(op) ? record.latest().map(Snapshot::id).orElse(null) : chores.suspect(),
                start || (route && !op.has(Fact.ROUTED)) ? retry(op, chores) : null));
  }

  /**
   * An undone move's seal is kept only if the source did not reopen, and it was not found damaged.
   */
  private static boolean sealIsAllThatIsLeft(Moving op) {
    return op.phase() == Phase.UNDOING
        && op.is(Kinds.MOVE, Kinds.DELETE)
        && !op.has(Fact.RESUMED)
        && !foundDamage(op);
  }

  /**
   * Each upkeep that tries in vain doubles the wait, and anything that a person asks for resets it.
   */
  private static Chores.Retry retry(Moving op, Chores chores) {
    Chores.Retry last = op.is(Kinds.UPKEEP) ? chores.retry() : null;
    if (last != null && op.phase() == Phase.UNDOING) {
      return last;
    }
    Duration wait =
        last == null ? RETRY : Durations.clamp(last.after().multipliedBy(2), RETRY, LONGEST_RETRY);
    return new Chores.Retry(op.step.now().plus(wait), wait);
  }

  private static @Nullable String problem(Moving op, Chores chores, boolean attempted) {
    Optional<String> trouble = op.get(Fact.TROUBLE).map(Cause::message);
    if (op.has(Fact.BEHIND) || op.has(Fact.DAMAGED)) {
      return trouble.orElseThrow();
    }
    if (op.has(Fact.TAKEN)) {
      return null;
    }
    return attempted
        ? trouble.map(it -> "The latest snapshot failed. " + it).orElse(null)
        : chores.problem();
  }

  private static boolean foundDamage(Moving op) {
    Cause cause = op.step.position().cause();
    return op.has(Fact.DAMAGED)
        || (cause != null
            && List.of("missing_block", "corrupt_block", "data_mismatch").contains(cause.code()));
  }

  private static boolean startOwed(Moving op, Instance record) {
    boolean newGeneration =
        op.phase() == Phase.COMMITTED
            || op.has(Fact.SEAL_ASKED)
            || record.generation() < op.step.granted();
    return (newGeneration || record.chores().start())
        && !op.has(Fact.RESUMED)
        && op.seat().filter(seat -> op.roster.whyLost(seat.member()).isEmpty()).isPresent();
  }

  /** The routers are read after the record, so one that has just arrived is not missed. */
  private static boolean routeOwed(Moving op, Chores chores) {
    if (op.is(Kinds.UPKEEP) && !chores.route()) {
      return false;
    }
    Optional<Member[]> told = op.get(Fact.ROUTED);
    if (told.isPresent()) {
      return !List.of(told.get()).containsAll(new Routers(op.platform, op.roster).all());
    }
    return chores.route() || op.phase() == Phase.COMMITTED || op.has(Fact.ROUTED_TO_BOTH);
  }

  private static @Nullable Instant nextSnapshot(Moving op, Instance record, boolean attempted) {
    Duration every = record.spec().snapshotEvery();
    if (every == null || op.seat().filter(seat -> !op.roster.isFenced(seat.member())).isEmpty()) {
      return null;
    }
    // Until a damaged snapshot is replaced, a failover may have nothing to restore.
    Instant next =
        op.step.now().plus(foundDamage(op) ? Durations.min(every, LONGEST_RETRY) : every);
    Instant planned = record.chores().snapshotAt();
    return attempted || planned == null || planned.isAfter(next) ? next : planned;
  }

  /** An upload that was cut short, or a snapshot that is past keeping, is collected later. */
  private static @Nullable Instant collectAt(Moving op, Instance record) {
    Instant planned = record.chores().collectAt();
    if (!op.has(Fact.COLLECTED) || op.has(Fact.TROUBLE)) {
      return op.is(Kinds.CREATE, Kinds.UPDATE) && record.snapshots().isEmpty()
          ? planned
          : op.step.now().plus(LAST_UPLOAD);
    }
    return planned != null && planned.isAfter(op.began()) ? planned : null;
  }
}
