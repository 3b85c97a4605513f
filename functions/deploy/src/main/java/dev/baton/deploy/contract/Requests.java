package dev.baton.deploy.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Interventions;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Position;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Signal;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Optional;

/** Starts deploys and rollbacks. */
final class Requests {
  private final Platform platform;
  private final Table table;
  private final Rollbacks rollbacks;
  private final Approvals approvals;

  Requests(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
    this.rollbacks = new Rollbacks(table);
    this.approvals = new Approvals(platform);
  }

  Response deploy(Request request) {
    DeployRequest body = DeployRequest.read(request);
    return start(
        Kinds.DEPLOY,
        request,
        approvals.govern(body.spec()),
        Json.tree(body.spec()),
        body.warnings(),
        () -> {});
  }

  /** Its target depends on the current release, so a repeat is told by the body alone. */
  Response rollback(Request request) {
    String app = Names.app(request.path("app"));
    long current = currentNumber(app);
    Spec spec = rollbackSpec(request);
    JsonNode body = rollbackFields(request).json();
    boolean repeat =
        request
            .idempotencyKey()
            .flatMap(key -> Operation.ofKey(table, key))
            .filter(row -> row.value().stage() != Operation.Stage.REFUSED)
            .isPresent();
    if (body.hasNonNull("to") && !repeat) {
      Approvals.requireSomeoneElse(spec, request.caller());
      abortWaitingDeploy(app, request.caller());
    }
    Runnable unchanged =
        () -> {
          if (currentNumber(app) != current) {
            throw Refusal.conflict("stale", app + " has just got a new release: look at it first");
          }
        };
    return start(Kinds.ROLLBACK, request, spec, body, List.of(), unchanged);
  }

  /** An operation that waits must not block its own remedy. */
  private void abortWaitingDeploy(String app, String caller) {
    Run run = Claim.read(table, Kinds.resource(app)).value().run();
    if (run == null || run.outcome() != null) {
      return;
    }
    Position position = run.position();
    if (position.phase() == Phase.FORWARD && position.waiting() != null) {
      new Interventions(platform).abort(run.id(), caller);
    } else if (position.waiting() != null || run.signal(Signal.Type.ABORT).isEmpty()) {
      return;
    }
    throw Refusal.notYet(run.id() + " is being aborted to make way");
  }

  Spec rollbackSpec(Request request) {
    return approvals.govern(
        rollbacks.spec(Names.app(request.path("app")), rollbackFields(request)));
  }

  private static Fields rollbackFields(Request request) {
    return request.fields("to", "keepOld", "healthTimeout", "settle");
  }

  private long currentNumber(String app) {
    return Optional.ofNullable(FlyApp.read(table, app).release()).map(Release::number).orElse(0L);
  }

  private Response start(
      OperationKind kind,
      Request request,
      Spec spec,
      JsonNode identity,
      List<String> warnings,
      Runnable precondition) {
    Order order =
        new Order(
            kind,
            spec.app(),
            Kinds.resource(spec.app()),
            request.caller(),
            request.idempotencyKey().orElseGet(platform::newId),
            Hashes.sha256(Json.canonical(identity)),
            Json.tree(spec),
            warnings);
    Runnable admit =
        () -> {
          precondition.run();
          approvals.admit(
              Operation.find(table, order.operationId())
                  .map(row -> row.value().order())
                  .orElse(order));
        };
    Starter.Started started =
        new Starter(platform)
            .start(
                kind.equals(Kinds.ROLLBACK) ? order.with(Order.Trait.IGNORES_FREEZE) : order,
                admit);
    OperationView operation = new Operations(platform).get(started.id()).view();
    if (started.repeated()) {
      requireStillCurrent(operation);
    }
    return Response.accepted(operation);
  }

  /** A job that runs again must not be told that it shipped what has since been replaced. */
  private void requireStillCurrent(OperationView operation) {
    // The record follows the commit by a step, so the claim is asked first.
    Optional<String> committing =
        Optional.ofNullable(Claim.read(table, operation.resource()).value().run())
            .filter(run -> run.position().phase() == Phase.COMMITTED && run.outcome() == null)
            .map(Run::id);
    Release current = FlyApp.read(table, operation.app()).release();
    JsonNode result = operation.result();
    if (operation.state() != OperationView.State.SUCCEEDED || current == null || result == null) {
      return;
    }
    long shipped = result.path("release").asLong();
    if (shipped != current.number() || committing.isPresent()) {
      String successor =
          shipped == current.number() ? committing.orElseThrow() : "release " + current.number();
      throw Refusal.conflict(
          "superseded",
          "this key deployed release %d of %s, which %s has replaced: use a new key"
              .formatted(shipped, operation.app(), successor));
    }
  }
}
