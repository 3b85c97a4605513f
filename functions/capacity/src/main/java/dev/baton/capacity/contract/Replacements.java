package dev.baton.capacity.contract;

import dev.baton.capacity.contract.model.Ask;
import dev.baton.capacity.contract.record.Successor;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.engine.Signals;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Signal;
import dev.baton.shared.table.Table;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * Takes a stored successor to its start. A client's retry and the sweep both come here with the
 * same order, so they find the same operation.
 */
public record Replacements(Platform platform) {
  private static final Cause OVERTAKEN =
      new Cause("called_off", "It was called off, or a later request took its place.");

  /** Called when the reaper says that the record is due, which it stays until it is settled. */
  public void attend(String name) {
    try {
      new Successors(platform).find(name).filter(it -> it.dueAt() != null).ifPresent(this::proceed);
    } catch (Refusal refusal) {
      platform.log().info("the successor of " + name + " has not started: " + refusal.code());
    }
  }

  /** Returns its operation, or throws why there is none: 429 for as long as there may be one. */
  String proceed(Successor successor) {
    Successors successors = new Successors(platform);
    try {
      makeWayAndStart(successor);
    } catch (Refusal refusal) {
      if (refusal.code().equals("busy")) {
        throw stillWaiting(successor, refusal);
      }
      Cause cause = new Cause(refusal.code(), refusal.getMessage());
      successors.settle(successor, cause);
      return new Starter(platform).repeatOr(dropped(cause), successor.order()).id();
    }
    successors.settle(successor, null);
    return successor.operation();
  }

  /** An abort of the operation that makes way also stops what it makes way for. */
  void aborted(String name, String id, String by) {
    Successors successors = new Successors(platform);
    Optional<Successor> waiting = successors.waiting(successors.read(name));
    boolean holds =
        Holder.of(new Table(platform), name).filter(it -> it.run().id().equals(id)).isPresent();
    if (holds || waiting.filter(it -> !it.replaces().equals(id)).isEmpty()) {
      successors.callOff(name, by, "%s aborted %s.".formatted(by, id));
      successors.find(name).filter(it -> it.dropped() != null).ifPresent(this::shutOut);
    }
  }

  /** For a key whose successor is no longer the stored one. */
  static Refusal overtaken() {
    return dropped(OVERTAKEN);
  }

  private void makeWayAndStart(Successor successor) {
    Table table = new Table(platform);
    Order order = successor.order();
    Ask ask = successor.ask();
    // Read first: if the successor still stands afterwards, this holder came before it.
    Holder holder = Holder.of(table, ask.name()).orElse(null);
    if (new Keys(platform).hasStarted(successor.operation())) {
      return;
    }
    requireStanding(successor);
    if (holder != null) {
      if (holder.wanted().isPresent()) {
        new Admissions(platform).requireOpen(order);
        new Signals(platform)
            .send(
                holder.run().pin(),
                new Signal(Signal.Type.ABORT, order.requestedBy(), null),
                "%s replaces it with a request for %s".formatted(order.requestedBy(), ask.terms()),
                Holder::isWanted);
      }
      throw holder.inTheWay();
    }
    new Starter(platform)
        .start(
            order,
            () -> {
              requireStanding(successor);
              new Eligibility(platform).require(order.app(), ask, null);
            });
  }

  private void requireStanding(Successor successor) {
    Successor stored =
        new Successors(platform)
            .find(successor.ask().name())
            .filter(it -> it.operation().equals(successor.operation()))
            .orElse(null);
    Cause cause = stored == null ? OVERTAKEN : stored.dropped();
    if (cause != null) {
      throw Refusal.conflict(cause.code(), cause.message());
    }
    if (!platform.now().isBefore(successor.giveUpAt())) {
      throw Refusal.conflict("gave_up", "Its deadline passed before it could be queued.");
    }
  }

  /** Voids a start that had passed its checks when the successor was dropped. */
  private void shutOut(Successor successor) {
    try {
      new Starter(platform).repeatOr(overtaken(), successor.order());
    } catch (Refusal refusal) {
      if (refusal.reason() == Refusal.Reason.NOT_YET) {
        throw refusal;
      }
    }
  }

  private static Refusal stillWaiting(Successor successor, Refusal obstacle) {
    Ask ask = successor.ask();
    return new Refusal(
        Refusal.Reason.NOT_YET,
        "replacing",
        ("the request for %s is stored, and Baton queues it by itself once the earlier one is"
             + " cancelled, unless that takes until %s. See `baton capacity show %s`. For now, %s")
            .formatted(
                ask.terms(),
                successor.giveUpAt().truncatedTo(ChronoUnit.SECONDS),
                ask.name(),
                obstacle.getMessage()));
  }

  private static Refusal dropped(Cause cause) {
    return Refusal.conflict(
        cause.code(),
        cause.message()
            + "\nThe replacement was dropped, and the earlier request may have been cancelled for"
            + " it: see `baton capacity list`. To ask again, use a new key.");
  }
}
