package dev.baton.terraform.contract;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.engine.Signals;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Position;
import dev.baton.shared.state.Signal;
import dev.baton.terraform.contract.model.Inputs;
import dev.baton.terraform.contract.model.Recipe;
import dev.baton.terraform.contract.model.State;
import dev.baton.terraform.contract.model.Upload;
import dev.baton.terraform.contract.order.Ask;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.contract.order.Orders;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Folder;
import dev.baton.terraform.contract.record.Reservations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Bringing a run's files in: an adoption, an update of its module and variables, or a later state.
 */
final class AdoptionRoutes {
  private final Platform platform;
  private final Deployments runs;
  private final RunAccess access;
  private final Values values;
  private final Blobs blobs;

  AdoptionRoutes(Platform platform, Values values, Blobs blobs) {
    this.platform = platform;
    this.runs = new Deployments(platform);
    this.access = new RunAccess(platform);
    this.values = values;
    this.blobs = blobs;
  }

  List<Route> routes() {
    Need run = access.need(Verb.RUN);
    return List.of(
        new Route("POST", "/v1/runs/{name}/adoptions", run, this::adopt),
        new Route("POST", "/v1/runs/{name}/updates", run, this::update),
        new Route("POST", "/v1/runs/{name}/pushes", run, this::push),
        new Route("POST", "/v1/runs/{name}/uploads", run, this::links),
        new Route("POST", "/v1/runs/{name}/confirmation", run, this::confirm));
  }

  private Response adopt(Request request) {
    Fields fields =
        request.fields(
            "app",
            "recipe",
            "state",
            "backup",
            "ttl",
            "expiresAt",
            "startedAt",
            "place",
            "slot",
            "check");
    Orders.Wish wish = RunRoutes.wish(Kinds.ADOPT, request, fields, platform);
    String app = Names.app(fields.text("app").orElse("default"));
    request.principal().require(Verb.RUN, app);
    Recipe recipe = Forms.recipe(fields);
    Ask.Adoption adoption = adoption(fields, recipe);
    Ask ask =
        new Ask(
            wish.run(), adoption, recipe, null, fields.flag("check").orElse(true), Map.of(), false);
    Supplier<Orders.Terms> judge =
        () -> {
          runs.find(wish.run())
              .filter(it -> it.status().isLive())
              .ifPresent(AdoptionRoutes::refuseTaken);
          new Reservations(platform)
              .requireFree(adoption, new Reservations.Holder(wish.run(), Order.idFor(wish.key())));
          return terms(app, ask, adoption.slotted(), adoption.expiresAt() != null);
        };
    return Response.accepted(platform, access.start(request, wish, judge));
  }

  private Ask.Adoption adoption(Fields fields, Recipe recipe) {
    Optional<Instant> expiresAt = Forms.time(fields, "expiresAt");
    Optional<Duration> ttl = fields.duration("ttl");
    if (ttl.isPresent() && expiresAt.isPresent()) {
      throw Refusal.invalid("invalid_field", "give ttl or expiresAt, not both");
    }
    Optional<String> slot = fields.text("slot");
    if (slot.filter(it -> !it.matches("auto|[1-9]\\d?")).isPresent()) {
      throw Refusal.invalid(
          "adopt_refused", "slot must be auto, or from 1 to " + Reservations.SLOTS);
    }
    return new Ask.Adoption(
        Forms.state(fields.value("state", State.class).orElse(null)),
        fields.value("backup", Upload.class).map(it -> Forms.upload(it, "backup")).orElse(null),
        Forms.place(fields).orElse(null),
        slot.isPresent() || recipe.inputs().declared().contains(Inputs.SLOT),
        slot.filter(it -> !it.equals("auto")).map(Integer::valueOf).orElse(null),
        Forms.time(fields, "startedAt").orElse(platform.now()),
        expiresAt.or(() -> ttl.map(it -> platform.now().plusMillis(it.toMillis()))).orElse(null));
  }

  private static void refuseTaken(Deployment run) {
    throw Refusal.conflict(
        "adopt_refused",
        "there is a run %s already, and it is %s: choose another name, or `baton run down %s` first"
            .formatted(run.name(), run.status().json(), run.name()));
  }

  private Response update(Request request) {
    Fields fields = request.fields("recipe", "check");
    Orders.Wish wish = RunRoutes.wish(Kinds.UPDATE, request, fields, platform);
    Ask ask =
        new Ask(
            wish.run(),
            null,
            Forms.recipe(fields),
            null,
            fields.flag("check").orElse(true),
            Map.of(),
            false);
    Supplier<Orders.Terms> judge =
        () -> {
          Deployment run = RunRoutes.live(runs.get(wish.run()));
          return terms(run.app(), ask, run.identity().slot() != null, run.expiry().at() != null);
        };
    return Response.accepted(platform, access.start(request, wish, judge));
  }

  private Response push(Request request) {
    Fields fields = request.fields("state");
    Orders.Wish wish = RunRoutes.wish(Kinds.PUSH, request, fields, platform);
    State state = Forms.state(fields.value("state", State.class).orElse(null));
    Supplier<Orders.Terms> judge =
        () -> {
          Deployment run = RunRoutes.live(runs.get(wish.run()));
          Succession.requireUnlessStored(run, state);
          return new Orders.Terms(run.app(), Ask.push(wish.run(), state));
        };
    return Response.accepted(platform, access.start(request, wish, judge));
  }

  private Orders.Terms terms(String app, Ask ask, boolean slotted, boolean expires) {
    Recipe recipe = requireNonNull(ask.recipe());
    values.secretEnv(app, recipe, Refusal.Reason.INVALID);
    Optional<String> lacking = Values.lacking(recipe, Set.of(), slotted, expires);
    if (lacking.isPresent() && ask.check()) {
      throw Refusal.invalid(
          "missing_variable", lacking.get() + ": give it by --var, --var-file or --secret-var");
    }
    return new Orders.Terms(
        app,
        ask,
        lacking.map(it -> "A teardown will fail without --var: " + it + ".").stream().toList());
  }

  private Response links(Request request) {
    Fields fields = request.fields("operation", "parts");
    Operations.Snapshot snapshot = operation(request, fields);
    Order order = snapshot.operation().order();
    List<String> early = List.of(Position.FIRST_STEP, Kinds.RESERVE_STEP, Kinds.UPLOAD_STEP);
    if (snapshot
        .run()
        .filter(it -> it.outcome() == null && early.contains(it.position().step()))
        .isEmpty()) {
      throw Refusal.conflict("not_uploading", order.operationId() + " takes no uploads now");
    }
    Ask ask = Ask.of(order);
    List<String> parts = Forms.parts(fields);
    if (!ask.uploads().stream()
        .flatMap(file -> file.parts().stream())
        .toList()
        .containsAll(parts)) {
      throw Fields.mustBe("parts", "parts of the files that the operation was told of");
    }
    String id = ask.adoption() != null ? order.operationId() : runs.get(ask.run()).id();
    return Response.ok(Folder.of(id, order.operationId()).links(blobs, parts));
  }

  private Response confirm(Request request) {
    Operation operation = operation(request, request.fields("operation")).operation();
    new Signals(platform)
        .send(
            operation.pin(),
            new Signal(Signal.Type.APPROVE, request.caller(), null),
            "The folder has handed its state over",
            Act.on(operation.pin(), request.caller(), "run-hand-over"),
            run -> run.position().step().equals(Kinds.HAND_OVER_STEP));
    Operations.Snapshot now = new Operations(platform).get(operation.id());
    boolean confirmed =
        now.view().state() == OperationView.State.SUCCEEDED
            || now.run()
                .filter(run -> run.position().phase() != Phase.UNDOING)
                .flatMap(run -> run.signal(Signal.Type.APPROVE))
                .isPresent();
    if (!confirmed) {
      throw Refusal.conflict("not_handing_over", operation.id() + " is not waiting for its folder");
    }
    return Response.accepted(now.view());
  }

  private Operations.Snapshot operation(Request request, Fields fields) {
    String name = Forms.name(request);
    Operations.Snapshot snapshot = new Operations(platform).get(fields.line("operation", 64));
    Order order = snapshot.operation().order();
    request.principal().requireOnOwner(Verb.RUN, order.app());
    if (!order.resource().equals(Kinds.resource(name))
        || !List.of(Kinds.ADOPT, Kinds.UPDATE, Kinds.PUSH).contains(order.kind())) {
      throw Fields.mustBe("operation", "an adoption, update or push of " + name);
    }
    return snapshot;
  }
}
