package dev.baton.api;

import static java.util.stream.Collectors.toMap;

import dev.baton.deploy.contract.Approvals;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Scope;
import dev.baton.shared.access.Verb;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.Topic;
import dev.baton.shared.engine.Commands;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.state.EveryAppKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Run;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who may see an operation, and who may give it which word. */
final class OperationAccess {
  private final Map<String, Verb> verbsByQueue;
  private final Operations operations;
  private final Approvals approvals;

  OperationAccess(Platform platform, List<Contract> kinds) {
    this.verbsByQueue = kinds.stream().collect(toMap(Contract::queue, Contract::verb));
    this.operations = new Operations(platform);
    this.approvals = new Approvals(platform);
  }

  /** The app whose scopes reach an operation of this kind that is filed under this app. */
  private static String owner(@Nullable String kind, String app) {
    return EveryAppKind.includes(kind) ? Scope.EVERY_APP : app;
  }

  static boolean maySee(Principal caller, OperationView operation) {
    return caller.mayRead(owner(operation.kind(), operation.app()));
  }

  static boolean maySee(Principal caller, Run run) {
    return caller.mayRead(owner(run.kind().name(), run.pin().app()));
  }

  /** Of what belongs to no app, a halt and a freeze of all are everybody's business. */
  static boolean maySee(Principal caller, Concern concern) {
    String app = concern.app();
    if (app != null) {
      return caller.mayRead(owner(concern.kind(), app));
    }
    return concern.type() == Topic.APP_FROZEN
        || concern.type() == Topic.PLANE_HALTED
        || caller.mayOnEveryApp(Verb.READ);
  }

  /** The verb on the owner of the operation that the path names. */
  Need need(Verb verb) {
    return Need.owner(verb, request -> Optional.of(owner(order(request))));
  }

  /** Whoever may start such an operation may retry it. */
  void requireStarter(Request request) {
    Order order = order(request);
    request
        .principal()
        .requireOnOwner(verbsByQueue.getOrDefault(order.kind().queue(), Verb.ADMIN), owner(order));
  }

  /** They may abort it too, and so may someone who is asked to approve it. */
  void requireStarterOrJudge(Request request) {
    OperationView operation = operations.get(request.path("id")).view();
    boolean asked = Commands.asksForApproval(operation.id(), operation.waiting());
    if (!asked
        || !request.principal().may(Verb.APPROVE, owner(operation.kind(), operation.app()))) {
      requireStarter(request);
    }
  }

  /** Refuses the approval of an operation that needs someone other than the caller. */
  void requireSecondPerson(Request request) {
    Order order = order(request);
    Principal caller = request.principal();
    if (!caller.isOtherThan(order.requestedBy()) && approvals.needSecondPerson(order)) {
      String requester = Principal.nameOf(order.requestedBy());
      throw new Refusal(
          Refusal.Reason.FORBIDDEN,
          "own_request",
          "%s needs the approval of someone other than %s, who asked for it%s"
              .formatted(
                  order.operationId(),
                  requester,
                  caller.name().equals(requester)
                      ? ""
                      : " and from whom the token " + caller.name() + " descends"));
    }
  }

  /** By the very checks of the action's route. */
  boolean allows(Request request, Action action) {
    try {
      switch (action.action()) {
        case "approve" -> {
          need(Verb.APPROVE).check(request);
          requireSecondPerson(request);
        }
        case "abort" -> requireStarterOrJudge(request);
        default -> requireStarter(request);
      }
      return true;
    } catch (Refusal forbidden) {
      return false;
    }
  }

  private Order order(Request request) {
    return operations.get(request.path("id")).operation().order();
  }

  private static String owner(Order order) {
    return owner(order.kind().name(), order.app());
  }
}
