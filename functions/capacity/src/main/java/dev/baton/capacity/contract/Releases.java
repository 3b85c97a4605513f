package dev.baton.capacity.contract;

import dev.baton.capacity.contract.model.Choice;
import dev.baton.capacity.contract.model.Closing;
import dev.baton.capacity.contract.model.RequestName;
import dev.baton.capacity.contract.record.Capacities;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.contract.record.Grant;
import dev.baton.capacity.contract.record.State;
import dev.baton.capacity.contract.record.Vm;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Signals;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Pin;
import dev.baton.shared.state.Signal;
import dev.baton.shared.table.Table;
import java.util.Map;
import java.util.Optional;

/** Answers a release: with a signal to the request's operation, or with an operation of its own. */
record Releases(Platform platform) {
  Response answer(Request request) {
    String name = RequestName.valid(request.path("name"));
    Fields fields = request.fields("vms", "dryRun");
    Closing closing = new Closing(true, Forms.choice(fields, "vms").orElse(null));
    CapacityView view = new Views(platform).get(name);
    new Owners(platform).require(request.principal(), name);
    if (fields.isDryRun()) {
      requireChoice(name, closing);
      return Response.ok(Map.of("summary", preview(view, closing)));
    }
    Order order =
        Keys.order(request, platform, Kinds.RELEASE, view.app(), name, closing)
            .with(Order.Trait.IGNORES_FREEZE);
    String id =
        new Keys(platform).answered(order).orElseGet(() -> signalOrStart(order, name, closing));
    return Response.accepted(platform, id);
  }

  private String signalOrStart(Order order, String name, Closing closing) {
    Starter starter = new Starter(platform);
    try {
      requireChoice(name, closing);
      Optional<Holder> holder = Holder.of(new Table(platform), name);
      if (holder.isPresent()) {
        return signal(holder.get(), order, closing);
      }
    } catch (Refusal refusal) {
      return starter.repeatOr(refusal, order).id();
    }
    Runnable precondition =
        () -> {
          // The request that was seen a moment ago may have ended before it wrote its record.
          if (new Capacities(new Table(platform)).find(name).isEmpty()) {
            throw Capacities.unknown(name);
          }
          requireChoice(name, closing);
          dropSuccessor(order);
        };
    try {
      return starter.start(order, precondition).id();
    } catch (Refusal refusal) {
      // A successor or a rival has just started. Sent again, this release is a signal to it.
      throw refusal.code().equals("busy") ? Refusal.notYet(refusal.getMessage()) : refusal;
    }
  }

  /** Only while the claim is held or pinned, so that a successor has yet to pass its checks. */
  private void dropSuccessor(Order order) {
    String name = Kinds.nameOf(order.resource());
    String by = order.requestedBy();
    new Successors(platform).callOff(name, by, "%s released %s.".formatted(by, name));
  }

  /**
   * An abort, so that it overrules whatever a step is deciding, and races the grant on the claim.
   */
  private String signal(Holder holder, Order order, Closing closing) {
    Signal release = new Signal(Signal.Type.ABORT, order.requestedBy(), null, Json.tree(closing));
    Pin pin = holder.run().pin();
    Act act = Act.on(pin, order.requestedBy(), Kinds.RELEASE.name());
    new Signals(platform)
        .send(pin, release, "Release asked by " + order.requestedBy(), act, Holder::isWanted);
    dropSuccessor(order);
    // The first abort stands, and it may be another's.
    Claim claim = Claim.read(new Table(platform), pin.resource()).value();
    if (claim.runOf(pin.operation()).filter(run -> run.signals().contains(release)).isEmpty()) {
      throw holder.inTheWay();
    }
    return new Keys(platform).join(order, pin.operation());
  }

  private void requireChoice(String name, Closing closing) {
    Optional<Capacity> granted =
        new Capacities(new Table(platform)).find(name).filter(it -> it.state() == State.GRANTED);
    if (granted.isPresent() && closing.vms() == null) {
      throw Refusal.conflict(
          "needs_choice",
          "%s was granted %s. Say what becomes of them: add --delete-vms or --keep-vms."
              .formatted(name, granted.get().purchase().terms()));
    }
  }

  private String preview(CapacityView view, Closing closing) {
    CapacityView.Bought grant = view.grant();
    if (grant == null) {
      String verb = view.state() == State.QUEUED ? "cancel and release " : "release ";
      return "Would " + verb + view.name() + ", which has no VMs that Baton knows of.";
    }
    if (closing.vms() != Choice.DELETE) {
      return "Would release " + view.name() + " and delete no VM.";
    }
    Optional<Capacity> record = new Capacities(new Table(platform)).find(view.name());
    if (grant.billing() && record.map(Capacity::grant).filter(Grant::mayClear).isPresent()) {
      return "Would look at the group again, and delete its VMs only if they can then be told. So"
          + " far they cannot, because %s.".formatted(grant.doubt());
    }
    return grant.known()
        ? "Would release %s and delete these VMs, if they still exist: %s."
            .formatted(
                view.name(), String.join(", ", grant.instances().stream().map(Vm::name).toList()))
        : "Would delete no VM: Baton cannot tell which are this request's, because "
            + grant.doubt()
            + ".";
  }
}
