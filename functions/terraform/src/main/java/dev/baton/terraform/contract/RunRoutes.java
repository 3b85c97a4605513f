package dev.baton.terraform.contract;

import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.EveryAppKind;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.model.Recipe;
import dev.baton.terraform.contract.order.Ask;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.contract.order.Orders;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Expiry;
import dev.baton.terraform.contract.record.Status;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What operators ask of a run that they have adopted. */
final class RunRoutes {
  private final Platform platform;
  private final Deployments runs;
  private final RunAccess access;
  private final Values values;

  RunRoutes(Platform platform, Values values) {
    this.platform = platform;
    this.runs = new Deployments(platform);
    this.access = new RunAccess(platform);
    this.values = values;
  }

  List<Route> routes() {
    Need run = access.need(Verb.RUN);
    return List.of(
        new Route(
            "POST", "/v1/runs/{name}/checks", run, request -> withRunner(Kinds.CHECK, request)),
        new Route("POST", "/v1/runs/{name}/downs", run, request -> withRunner(Kinds.DOWN, request)),
        new Route("POST", "/v1/runs/{name}/extensions", run, this::extend),
        new Route("POST", "/v1/reaps", Need.everyApp(Verb.RUN), this::reap));
  }

  static Orders.Wish wish(OperationKind kind, Request request, Fields fields, Platform platform) {
    return new Orders.Wish(
        kind,
        Forms.name(request),
        request.caller(),
        request.idempotencyKey().orElseGet(platform::newId),
        fields.json());
  }

  static Deployment live(Deployment run) {
    if (!run.status().isLive()) {
      throw Refusal.unknown(
          "run_absent", run.name() + " has been destroyed, and its state deleted");
    }
    return run;
  }

  private Response withRunner(OperationKind kind, Request request) {
    Fields fields = request.fields("app", "place", "vars");
    Orders.Wish wish = wish(kind, request, fields, platform);
    Ask ask = Ask.plain(wish.run(), Forms.vars(fields));
    Optional<String> place = Forms.place(fields);
    String appIfUnknown =
        Names.app(fields.text("app").orElseGet(() -> usualApp(request.principal())));
    Supplier<Orders.Terms> judge =
        () -> {
          Optional<Deployment> found = runs.find(wish.run());
          if (kind.equals(Kinds.DOWN) && found.filter(it -> it.status().isLive()).isEmpty()) {
            return new Orders.Terms(
                found.map(Deployment::app).orElse(appIfUnknown), Ask.plain(wish.run(), Map.of()));
          }
          return terms(live(runs.get(wish.run())), ask, place);
        };
    return Response.accepted(platform, access.start(request, wish, judge));
  }

  /** The down of a run that never was succeeds for anyone, so it is filed where they can see it. */
  private static String usualApp(Principal caller) {
    return Stream.concat(Stream.of("default"), caller.apps().stream())
        .filter(app -> caller.may(Verb.RUN, app))
        .findFirst()
        .orElseThrow(() -> caller.lacks("the verb run"));
  }

  private Orders.Terms terms(Deployment run, Ask ask, Optional<String> place) {
    String own = run.identity().place();
    if (own != null && place.filter(named -> !named.equals(own)).isPresent()) {
      throw Refusal.conflict(
          "running_elsewhere",
          "%s is in %s, not %s".formatted(run.name(), own, place.orElseThrow()));
    }
    Recipe recipe = run.kit().recipe();
    List<String> warnings = Values.judge(recipe, ask.vars().keySet());
    if (run.facts().resources() > 0) {
      values.secretEnv(run.app(), recipe, Refusal.Reason.INVALID);
      Values.lacking(
              recipe, ask.vars().keySet(), run.identity().slot() != null, run.expiry().at() != null)
          .ifPresent(
              lack -> {
                throw Refusal.invalid("missing_variable", lack + ": give it by --var");
              });
    }
    return new Orders.Terms(run.app(), ask, warnings.stream().limit(10).toList());
  }

  /** It needs no claim: it races the reaper's down on the record, where that checks the expiry. */
  private Response extend(Request request) {
    String name = Forms.name(request);
    Duration by =
        request
            .fields("by")
            .duration("by")
            .filter(it -> it.toSeconds() > 0)
            .orElseThrow(() -> Fields.mustBe("by", "a duration of a second or more"));
    var extension =
        new Expiry.Extension(
            Hashes.sha256(request.idempotencyKey().orElseGet(platform::newId)).substring(0, 20),
            Duration.ofMillis(by.toMillis()));
    Deployment run =
        runs.change(name, it -> extended(RunAccess.allowed(request, Verb.RUN, it), extension));
    return Response.ok(RunView.during(run, runs.claim(name), new Table(platform)));
  }

  private Deployment extended(Deployment run, Expiry.Extension extension) {
    List<Expiry.Extension> earlier = run.expiry().extensions();
    if (earlier.contains(extension)) {
      return run;
    }
    if (earlier.stream().anyMatch(it -> it.key().equals(extension.key()))) {
      throw Refusal.conflict("key_reused", "that key belongs to another extension: use a new key");
    }
    if (run.status() != Status.READY && run.status() != Status.FAILED) {
      String why =
          switch (run.status()) {
            case STOPPING ->
                "is being destroyed: to keep what is left, `baton op abort` its down first";
            case ADOPTING -> "is still being adopted";
            default -> "has been destroyed";
          };
      throw Refusal.conflict("extend_refused", run.name() + " was not extended. It " + why);
    }
    if (run.expiry().at() == null) {
      throw Refusal.conflict(
          "extend_refused", run.name() + " never expires, so there is nothing to extend");
    }
    return run.with(run.expiry().extended(extension, platform.now()));
  }

  /** No admission stands in its way: each down that it starts asks its own. */
  private Response reap(Request request) {
    boolean dryRun = request.fields("dryRun").isDryRun();
    Order order =
        new Order(
            Kinds.REAP,
            "default",
            dryRun ? EveryAppKind.REAP.resource("dry-run") : EveryAppKind.REAP.resource(),
            request.caller(),
            request.idempotencyKey().orElseGet(platform::newId),
            Boolean.toString(dryRun),
            Json.object().put("dryRun", dryRun),
            List.of(),
            List.of());
    return Response.accepted(
        platform,
        new Starter(platform)
            .start(dryRun ? order.with(Order.Trait.ROUTINE) : order, () -> {})
            .id());
  }
}
