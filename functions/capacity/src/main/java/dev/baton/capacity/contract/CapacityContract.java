package dev.baton.capacity.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.capacity.contract.model.Place;
import dev.baton.capacity.contract.model.RequestName;
import dev.baton.capacity.contract.record.Capacities;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.contract.record.State;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.access.Verb;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.http.Consequences;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Paging;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.EveryAppKind;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The routes of queued capacity. */
public record CapacityContract(Platform platform) implements Contract {
  private static final int MAX_BODY_BYTES = 16 * 1024;
  private static final int MAX_DESCRIBED = 100;

  @Override
  public String queue() {
    return Kinds.QUEUE;
  }

  @Override
  public Verb verb() {
    return Verb.CAPACITY;
  }

  @Override
  public Optional<Watch> watch() {
    return Optional.of(new CapacityWatch(platform));
  }

  @Override
  public Map<OperationKind, Consequences> consequences() {
    return Map.of(
        Kinds.REQUEST,
        Consequences.USUAL.withAbort(
            "The request is cancelled, and loses its place in Google's queue. If Google grants it"
                + " first, the VMs bill until they are released."));
  }

  @Override
  public List<Route> routes() {
    return List.of(
        new Route(
            "POST",
            "/v1/capacity",
            Need.someApp(Verb.CAPACITY),
            new Requests(platform)::answer,
            MAX_BODY_BYTES),
        new Route("GET", "/v1/capacity", Need.ANY_TOKEN, this::list),
        new Route("GET", "/v1/capacity/{name}", owner(Verb.READ), this::show),
        new Route(
            "POST",
            "/v1/capacity/{name}/release",
            owner(Verb.CAPACITY),
            new Releases(platform)::answer,
            MAX_BODY_BYTES),
        new Route(
            "POST",
            "/v1/capacity-surveys",
            Need.everyApp(Verb.CAPACITY),
            this::survey,
            MAX_BODY_BYTES));
  }

  @Override
  public void describe(String app, ObjectNode status) {
    describe(Map.of(app, status));
  }

  /** Tells of whatever is queued, billing or in doubt, so that nobody forgets it. */
  @Override
  public void describe(Map<String, ObjectNode> apps) {
    List<Capacity> all = new Capacities(new Table(platform)).all();
    apps.forEach((app, status) -> describe(all, app, status));
  }

  private void describe(List<Capacity> all, String app, ObjectNode status) {
    all.stream()
        .filter(it -> it.purchase().app().equals(app))
        .filter(
            it ->
                it.state() == State.QUEUED
                    || it.mayBillUnseen()
                    || !it.billing(platform.now()).isEmpty())
        .limit(MAX_DESCRIBED)
        .flatMap(it -> new Views(platform).find(it.purchase().name(), false).stream())
        .forEach(view -> status.withArrayProperty("capacity").add(Json.tree(view)));
  }

  @Override
  public void aborted(OperationView operation, String by) {
    if (operation.kind().equals(Kinds.REQUEST.name())) {
      new Replacements(platform).aborted(Kinds.nameOf(operation.resource()), operation.id(), by);
    }
  }

  private Need owner(Verb verb) {
    return Need.owner(verb, request -> new Owners(platform).of(name(request)).stream().findFirst());
  }

  private static String name(Request request) {
    return RequestName.valid(request.path("name"));
  }

  private Response show(Request request) {
    CapacityView view = new Views(platform).get(name(request));
    request.principal().requireOnOwner(Verb.READ, view.app());
    return Response.ok(view);
  }

  private Response list(Request request) {
    Paging paging = Paging.of(request);
    Page<CapacityView> page =
        Page.sift(
            after -> views(after, paging.limit()),
            paging.cursor(),
            paging.limit(),
            view -> request.principal().mayRead(view.app()),
            CapacityView::name);
    return Paging.reply("capacity", page.items(), page.next());
  }

  private Page<CapacityView> views(@Nullable String after, int limit) {
    Page<String> names = new Capacities(new Table(platform)).names(after, limit);
    Views views = new Views(platform);
    return new Page<>(
        names.items().stream().flatMap(name -> views.find(name, false).stream()).toList(),
        names.next());
  }

  /** It only reads, so it asks no admission and a freeze does not stop it. */
  private Response survey(Request request) {
    String project = Place.project(request.fields("project").requiredText("project"));
    Order order =
        new Order(
            Kinds.SURVEY,
            "default",
            EveryAppKind.SURVEY.resource(project),
            request.caller(),
            request.idempotencyKey().orElseGet(platform::newId),
            Hashes.sha256(project),
            Json.object().put("project", project),
            List.of(),
            List.of());
    String id = new Starter(platform).start(order.with(Order.Trait.ROUTINE), () -> {}).id();
    return Response.accepted(platform, id);
  }
}
