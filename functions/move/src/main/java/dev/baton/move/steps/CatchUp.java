package dev.baton.move.steps;

import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Seat;
import dev.baton.shared.blob.BlobException;
import dev.baton.shared.box.Member;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.util.List;
import java.util.Optional;

/**
 * The first step of every operation. It leaves a witness, and if the table has been restored from a
 * backup, counts past every generation that the table has forgotten.
 *
 * @param next where an operation goes on that has nothing to catch up with
 */
record CatchUp(String next) implements Step<Moving> {
  static final String RESTORED = "the table has been restored from a backup";

  @Override
  public String name() {
    return "witness";
  }

  @Override
  public Decision run(Moving op) {
    try {
      return decide(op, Witnesses.read(op));
    } catch (BlobException e) {
      // A start or a route that is owed needs no blob store, and begins no generation.
      if (op.is(Kinds.UPKEEP) && !TakeSnapshot.isDue(op, op.record())) {
        return Decision.goTo(next, null);
      }
      throw e;
    }
  }

  @Override
  public Optional<Decision> overdue(Moving op, String problem) {
    op.trouble("unreachable", problem);
    return Optional.of(Decision.goTo(Close.done().name(), null));
  }

  /** Ends the operation without another task. */
  static Decision stop(Moving op, String why) {
    op.set(Fact.BEHIND, true);
    op.trouble("table_restored", why);
    return switch (op.phase()) {
      case FORWARD -> Decision.fail(op.get(Fact.TROUBLE).orElseThrow());
      case COMMITTED -> Decision.goTo(Close.done().name(), null);
      case UNDOING -> Decision.goTo(Close.undone().name(), null);
    };
  }

  private Decision decide(Moving op, Witnesses witnesses) {
    String name = op.job().name();
    long generation = op.step.generation();
    List<Witness> forgotten = witnesses.forgotten();
    Optional<Member> rival =
        forgotten.stream()
            .flatMap(it -> it.boxes().stream())
            .filter(box -> mayWriteBeside(op, box))
            .findFirst();
    if (rival.isPresent()) {
      return stop(
          op,
          "%s, and %s may have gone to %s since: see \"After a restore of the table\" in docs/moves.md"
              .formatted(RESTORED, name, rival.get().box()));
    }
    long reach = forgotten.stream().mapToLong(Witness::reach).max().orElse(-1);
    long highest = forgotten.stream().mapToLong(Witness::highest).max().orElse(-1);
    boolean changed = reach > op.step.granted();
    if (!changed && highest < generation) {
      witnesses.leave(generation);
      return Decision.goTo(next, null);
    }
    // Catching up restarts it as recorded, and only a person can want an older definition back.
    if (changed && op.is(Kinds.SNAPSHOT, Kinds.UPKEEP)) {
      return stop(
          op,
          "%s, and %s has changed since: give its present file to `baton instance %s`"
              .formatted(RESTORED, name, op.seat().isPresent() ? "update" : "create"));
    }
    long past = Math.max(highest, generation) + 1;
    witnesses.leave(past);
    return new Decision.Raise(Words.sentence(RESTORED) + " Going on from generation " + past, past);
  }

  /**
   * A box has one live copy of a name, so the only box that the operation can start is no rival.
   */
  private static boolean mayWriteBeside(Moving op, Member box) {
    Optional<Member> own =
        op.is(Kinds.CREATE, Kinds.FAILOVER)
            ? Optional.of(op.goal().member())
            : op.seat().map(Seat::member);
    return own.filter(box::equals).isEmpty() && op.roster.whyLost(box).isEmpty();
  }

  /** Follows a catching up: the workload is owed a start under the claim's new generation. */
  record Note() implements Step<Moving> {
    @Override
    public String name() {
      return "catch-up";
    }

    @Override
    public Decision run(Moving op) {
      if (!op.is(Kinds.CREATE)) {
        op.change(it -> noted(op, it));
      }
      return Decision.nothingToDo();
    }

    private static Instance noted(Moving op, Instance record) {
      return record.marked(record.move(), op.step.generation()).with(record.chores().startOwed());
    }
  }
}
