package dev.baton.move.steps;

import dev.baton.move.contract.record.Seat;
import dev.baton.move.contract.record.Stuck;
import dev.baton.move.contract.task.Publish;
import dev.baton.move.contract.task.Result;
import dev.baton.shared.Lists;
import dev.baton.shared.box.Errand;
import dev.baton.shared.box.Member;
import dev.baton.shared.box.Routers;
import dev.baton.shared.engine.Commands;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Signal;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.shared.step.Tasks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Has every router serve a route. It is always sent, however right the route may look. */
record PublishRoute(@Override String name, Way way) implements Step<Moving> {
  /** Which ends are listed. */
  enum Way {
    /** While only one of the two listens, a router's retries turn the pause into latency. */
    BOTH,
    ONWARD,
    BACK
  }

  static PublishRoute both() {
    return new PublishRoute("route-both", Way.BOTH);
  }

  static PublishRoute onward() {
    return new PublishRoute("route", Way.ONWARD);
  }

  static PublishRoute back() {
    return new PublishRoute("route-back", Way.BACK);
  }

  @Override
  public Decision run(Moving op) {
    if (op.mustConvert()) {
      return AwaitConsent.ENTER;
    }
    if (way == Way.BACK && !op.has(Fact.ROUTED_TO_BOTH)) {
      return Decision.nothingToDo();
    }
    List<Member> present =
        op.job().routers().isEmpty() ? List.of() : new Routers(op.platform, op.roster).all();
    List<Member> routers = op.job().routers().stream().filter(present::contains).toList();
    if (way == Way.BOTH && !routers.isEmpty()) {
      op.set(Fact.ROUTED_TO_BOTH, true);
    }
    List<Decision.CheckAgain> pending = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (Member router : routers) {
      Errand<Result> errand = op.ask(router.box(), router, () -> request(op));
      if (errand instanceof Errand.Pending<Result> waiting) {
        pending.add(waiting.again());
      }
      problem(router, errand).ifPresent(problems::add);
    }
    if (!pending.isEmpty()) {
      return op.step.signalled(Signal.Type.YIELD)
          ? stuck(op, "the operation made way before every router had reported")
          : pending.get(0);
    }
    return problems.isEmpty() ? served(op, routers) : stuck(op, problems.get(0));
  }

  private Tasks.Request request(Moving op) {
    List<String> seated = op.seat().map(Seat::address).stream().toList();
    List<String> servers =
        way == Way.BOTH ? Lists.plus(seated, op.get(Fact.ADDRESS).orElseThrow()) : seated;
    return Tasks.Request.of(
        Publish.TYPE, new Publish(op.job().name(), op.record().spec().route(), servers));
  }

  private static Optional<String> problem(Member router, Errand<Result> errand) {
    if (errand instanceof Errand.Done<Result> done) {
      return Optional.ofNullable(done.result().failure())
          .map(failure -> BoxStep.describe(router, failure));
    }
    if (errand instanceof Errand.Silent<Result> silent) {
      return Optional.of(silent.why());
    }
    return errand instanceof Errand.Lost<Result> lost ? Optional.of(lost.why()) : Optional.empty();
  }

  private Decision served(Moving op, List<Member> routers) {
    if (way != Way.BOTH) {
      op.set(Fact.ROUTED, routers.toArray(Member[]::new));
    }
    if (routers.isEmpty()) {
      return Decision.nothingToDo();
    }
    // Routing takes seconds, and what was written meanwhile should not be copied during the pause.
    return way == Way.BOTH
        ? Decision.goTo(PreCopy.NAME, "Routed to both ends")
        : Decision.advance(
            op.seat().map(it -> "Routed to " + it.box()).orElse("The route is gone"));
  }

  private Decision stuck(Moving op, String why) {
    if (way == Way.BACK || !op.mayWait()) {
      op.step.warn("The route is not confirmed, and Baton goes on trying. " + Words.sentence(why));
      return Decision.nothingToDo();
    }
    if (way == Way.ONWARD) {
      Optional<Cause> down = op.get(Fact.TROUBLE).filter(unused -> !op.has(Fact.RESUMED));
      op.set(Fact.STUCK, new Stuck(name, down.map(Cause::message).orElse(null)));
    }
    // A silent router keeps its task, so that its report wakes this step.
    for (Member router : op.job().routers()) {
      op.step
          .tasks()
          .find(router.box())
          .filter(task -> task.answer() != null)
          .ifPresent(task -> op.step.tasks().withdraw(task.name()));
    }
    return Decision.waitForPerson(
        "The route of %s is not confirmed. %s Mend the router and retry, or fence its box if that is off for good."
            .formatted(op.job().name(), Words.sentence(why)),
        Commands.retry(op.step.operationId()));
  }

  @Override
  public Duration patience(Moving op) {
    return BoxStep.PATIENCE;
  }

  @Override
  public Optional<Decision> overdue(Moving op, String problem) {
    return Optional.of(stuck(op, "the routers have got no further (" + problem + ")"));
  }
}
