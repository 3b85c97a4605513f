package dev.baton.terraform.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.engine.Signals;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Pin;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.contract.order.Lock;
import dev.baton.terraform.contract.order.Orders;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The backend's lock, which is the run's claim: taking it starts an operation that only waits. */
final class BackendLock {
  /** Leaves a state room to grow during the apply that the lock is for. */
  private static final int MAX_BYTES = BackendState.MAX_BYTES * 3 / 4;

  private static final int LOCKED = 423;
  private static final int MAX_TEXT = 100;

  private final Platform platform;
  private final Table table;
  private final Deployments runs;
  private final RunAccess access;

  BackendLock(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
    this.runs = new Deployments(platform);
    this.access = new RunAccess(platform);
  }

  List<Route> routes() {
    Need run = access.need(Verb.RUN);
    return List.of(
        new Route("POST", BackendState.PATH + "/lock", run, this::lock),
        new Route("DELETE", BackendState.PATH + "/lock", run, this::unlock),
        new Route("POST", "/v1/runs/{name}/unlock", run, this::unlockByHand));
  }

  static String key(String run, String lock) {
    return "lock/" + run + "/" + lock;
  }

  private Response lock(Request request) {
    String name = Forms.name(request);
    Fields fields = request.anyFields();
    Lock lock =
        new Lock(id(fields, "ID"), text(fields, "Who"), text(fields, "Operation"), platform.now());
    Orders.Wish wish =
        new Orders.Wish(
            Kinds.LOCK, name, request.caller(), key(request.path("id"), lock.id()), Json.object());
    Supplier<Orders.Terms> judge =
        () -> {
          Deployment run = BackendState.addressed(request, runs.find(name));
          BackendState.requireWithin(run, MAX_BYTES);
          return new Orders.Terms(run.app(), lock);
        };
    try {
      String operation = new Orders(platform).start(wish, judge);
      // A save under an earlier lock must land before this one's holder reads, or never.
      runs.shutOut(name);
      if (runs.claim(name).unfinished().filter(it -> it.id().equals(operation)).isEmpty()) {
        throw Refusal.conflict("locked", "that lock has been released, and cannot be taken again");
      }
      return Response.ok(Map.of());
    } catch (Refusal refusal) {
      if (refusal.reason() == Refusal.Reason.NOT_YET) {
        throw refusal;
      }
      return busy(name, refusal);
    }
  }

  /** Terraform shows a reply only if it is a holder's, so every refusal is put as one. */
  private Response busy(String name, Refusal refusal) {
    Optional<Lock> holder = Lock.on(runs.claim(name), table);
    ObjectNode body =
        Json.object()
            .put("ID", holder.map(Lock::id).orElse(refusal.code()))
            .put("Operation", holder.map(Lock::operation).orElse(""))
            .put("Info", refusal.getMessage())
            .put("Who", holder.map(Lock::who).orElse("baton"))
            .put("Created", holder.map(Lock::since).orElse(platform.now()).toString());
    body.set("error", Json.tree(new Cause(refusal.code(), refusal.getMessage())));
    return new Response(LOCKED, Map.of(), body);
  }

  private Response unlock(Request request) {
    String name = Forms.name(request);
    if (request.anyFields().text("ID").orElse("").isEmpty()) {
      throw Refusal.invalid(
          "invalid_field",
          "the request names no lock: use `baton run unlock " + name + " --id ID`");
    }
    release(
        name,
        request.path("id"),
        id(request.anyFields(), "ID"),
        request.caller(),
        "Unlocked by Terraform");
    return Response.ok(Map.of());
  }

  private Response unlockByHand(Request request) {
    String name = Forms.name(request);
    String id = id(request.fields("id"), "id");
    String run = access.get(request, Verb.RUN).id();
    if (Operation.find(table, Order.idFor(key(run, id))).isEmpty()
        && runs.claim(name).unfinished().isEmpty()) {
      throw Refusal.conflict("not_locked", name + " is not locked, and never had that lock");
    }
    release(name, run, id, request.caller(), "Unlocked by " + request.caller());
    return Response.ok(RunView.during(runs.get(name), runs.claim(name), table));
  }

  /** Releasing a lock again does no harm, whoever holds the run by then. */
  private void release(String name, String run, String id, String by, String summary) {
    Optional<Operation> own =
        Operation.find(table, Order.idFor(key(run, id)))
            .map(Row::value)
            .filter(
                it -> it.stage() != Operation.Stage.REFUSED && it.order().kind().equals(Kinds.LOCK))
            .filter(it -> it.order().resource().equals(Kinds.resource(name)));
    if (own.isPresent()) {
      Pin pin = own.get().pin();
      Act act = Act.on(pin, by, "run-unlock").because(summary).with(Map.of("lock", id));
      new Signals(platform).end(pin, summary, act);
      return;
    }
    Claim claim = runs.claim(name);
    if (claim.unfinished().isPresent()) {
      throw Refusal.conflict(
          "wrong_lock",
          Lock.on(claim, table)
              .map(
                  lock ->
                      "the lock of %s is %s, taken by %s".formatted(name, lock.id(), lock.who()))
              .orElse(
                  name
                      + " is held by one of Baton's operations: see `baton run show "
                      + name
                      + "`"));
    }
  }

  private static String id(Fields fields, String name) {
    return fields
        .text(name)
        .filter(it -> it.matches("\\w[\\w.-]{0,99}"))
        .orElseThrow(
            () -> Fields.mustBe(name, "the id of a lock: up to 100 letters, digits and . _ -"));
  }

  private static String text(Fields fields, String name) {
    return Names.oneLine(fields.text(name).filter(it -> !it.isBlank()).orElse("unknown"), MAX_TEXT);
  }
}
