package dev.baton.move.contract.order;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.record.Instances;
import dev.baton.move.contract.record.Stuck;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.box.Roster;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.engine.Signals;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Signal;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Begins an instance's operations, and clears the way for those that are remedies. */
public final class Launcher {
  private final Platform platform;
  private final Roster roster;
  private final Table table;
  private final Instances instances;
  private final Signals signals;
  private final Admissions admissions;

  public Launcher(Platform platform, Roster roster) {
    this.platform = platform;
    this.roster = roster;
    this.table = new Table(platform);
    this.instances = new Instances(table);
    this.signals = new Signals(platform);
    this.admissions = new Admissions(platform);
  }

  /**
   * Returns the id of the operation that carries the wish out.
   *
   * @param rule asked before anything is written, and again once the claim is pinned
   */
  public String launch(Wish wish, Supplier<Proposal> rule) {
    new Conversions(platform).requireUnspent(wish);
    Starter starter = new Starter(platform);
    Order order;
    Proposal proposal;
    try {
      proposal = rule.get();
      order = order(wish, proposal);
      // Before any other operation is asked to make way for one that would be refused.
      admissions.requireOpen(order);
      Optional<String> converted =
          hasStarted(order) ? Optional.empty() : clearTheWay(wish, proposal.job());
      if (converted.isPresent()) {
        return converted.get();
      }
    } catch (Refusal refusal) {
      return new Conversions(platform)
          .earlier(wish)
          .orElseGet(
              () -> starter.repeatOr(refusal, order(wish, "", Json.object(), List.of())).id());
    }
    return starter.start(order, () -> requireSame(proposal.job(), rule.get().job())).id();
  }

  /** Says what would happen, or refuses as {@link #launch} would. It writes nothing. */
  public String rehearse(Wish wish, Supplier<Proposal> rule) {
    Proposal proposal = rule.get();
    admissions.requireOpen(order(wish, proposal));
    Claim claim = instances.claim(wish.name());
    if (claim.unfinished().filter(run -> !givesWay(claim, run, wish)).isPresent()) {
      Starter.requireFree(claim);
    }
    return proposal.summary();
  }

  private boolean hasStarted(Order order) {
    return Operation.ofKey(table, order.key())
        .flatMap(row -> new Operations(platform).find(order.operationId()))
        .filter(Operations.Snapshot::hasStarted)
        .isPresent();
  }

  private static void requireSame(Job proposed, Job now) {
    boolean same =
        Objects.equals(proposed.from(), now.from())
            && Objects.equals(proposed.goal(), now.goal())
            && proposed.spec().equals(now.spec())
            && proposed.identity().incarnation().equals(now.identity().incarnation());
    if (!same) {
      throw Refusal.notYet(proposed.name() + " has just changed");
    }
  }

  /**
   * Returns the id of a move that has become this failover. Otherwise the claim is free, or it
   * throws.
   */
  private Optional<String> clearTheWay(Wish wish, Job job) {
    Claim claim = instances.claim(wish.name());
    Run run = claim.unfinished().orElse(null);
    if (run == null) {
      return Optional.empty();
    }

    if (new Conversions(platform).convert(run, wish, job)) {
      return Optional.of(run.id());
    }
    if (givesWay(claim, run, wish)) {
      askToMakeWay(claim, run, wish);
      throw Refusal.notYet(run.kind().name() + " " + run.id() + " is making way");
    }
    Starter.requireFree(claim);
    return Optional.empty();
  }

  /**
   * An upkeep gives way to anything, and an operation that is stuck gives way to its remedy. It is
   * judged by the claim that holds it, since the wish may have been overtaken.
   */
  private boolean givesWay(Claim claim, Run run, Wish wish) {
    if (wish.kind().housekeeping()) {
      return false;
    }
    boolean fenced = Instances.seat(claim).filter(it -> roster.isFenced(it.member())).isPresent();
    boolean waiting = run.position().waiting() != null;
    boolean failover =
        run.kind().equals(Kinds.FAILOVER) || run.signal(Signal.Type.CONVERT).isPresent();
    return switch (run.position().phase()) {
      case COMMITTED ->
          run.signal(Signal.Type.YIELD).isPresent()
              || (!wish.kind().equals(Kinds.SNAPSHOT)
                  && (fenced || waiting || Stuck.of(run).isPresent()));
      case UNDOING -> !waiting || fenced;
      case FORWARD ->
          run.kind().housekeeping()
              || run.signal(Signal.Type.ABORT).isPresent()
              || (failover ? waiting : fenced || (waiting && wish.kind().equals(Kinds.DELETE)));
    };
  }

  private void askToMakeWay(Claim claim, Run run, Wish wish) {
    Phase phase = run.position().phase();
    if (phase != Phase.UNDOING) {
      signals.send(
          run.pin(),
          new Signal(
              phase == Phase.FORWARD ? Signal.Type.ABORT : Signal.Type.YIELD, wish.by(), null),
          "Making way for the " + wish.kind().name() + " that " + wish.by() + " asks for",
          it -> it.position().phase() == phase && givesWay(claim, it, wish));
    }
  }

  private Order order(Wish wish, Proposal proposal) {
    String app = proposal.job().identity().app();
    Stream<String> boxes = proposal.boxes().stream().map(it -> Admission.ofBox(it.box()));
    Order order =
        order(
            wish,
            app,
            Json.tree(proposal.job()),
            Stream.concat(Stream.of(app), boxes).distinct().toList());
    if (wish.kind().equals(Kinds.UPKEEP)) {
      // One that destroys what a deleted instance left is an expiry: audited, and bound by a
      // freeze.
      boolean purges =
          instances.get(wish.name()).record().hasExpired(platform.now())
              && admissions.holding(app).isEmpty();
      return purges ? order : order.with(Order.Trait.IGNORES_FREEZE).with(Order.Trait.ROUTINE);
    }
    return Kinds.ignoresFreeze(wish.kind()) ? order.with(Order.Trait.IGNORES_FREEZE) : order;
  }

  private static Order order(Wish wish, String app, JsonNode input, List<String> admissions) {
    return new Order(
        wish.kind(),
        app,
        Kinds.resource(wish.name()),
        wish.by(),
        wish.key(),
        Hashes.sha256(Json.canonical(wish.terms())),
        input,
        List.of(),
        admissions);
  }
}
