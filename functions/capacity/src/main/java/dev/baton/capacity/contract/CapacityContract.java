package dev.baton.capacity.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.capacity.contract.model.Place;
import dev.baton.capacity.contract.model.RequestName;
import dev.baton.capacity.contract.record.Capacities;
import dev.baton.capacity.contract.record.State;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Paging;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Order;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Optional;

/** The routes of queued capacity. */
public record CapacityContract(Platform platform) implements Contract {
  private static final int MAX_BODY_BYTES = 16 * 1024;
  private static final int MAX_DESCRIBED = 100;

  @Override
  public Optional<Watch> watch() {
    return Optional.of(new CapacityWatch(platform));
  }

  @Override
  public List<Route> routes() {
    return List.of(
        new Route("POST", "/v1/capacity", new Requests(platform)::answer, MAX_BODY_BYTES),
        new Route("GET", "/v1/capacity", this::list),
        new Route("GET", "/v1/capacity/{name}", this::show),
        new Route(
            "POST", "/v1/capacity/{name}/release", new Releases(platform)::answer, MAX_BODY_BYTES),
        new Route("POST", "/v1/capacity-surveys", this::survey, MAX_BODY_BYTES));
  }

  /** Tells of whatever is queued, billing or in doubt, so that nobody forgets it. */
  @Override
  public void describe(String app, ObjectNode status) {
    new Capacities(new Table(platform))
        .all().stream()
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

  private Response show(Request request) {
    return Response.ok(new Views(platform).get(RequestName.valid(request.path("name"))));
  }

  private Response list(Request request) {
    Paging paging = Paging.of(request);
    Page<String> names = new Capacities(new Table(platform)).names(paging.cursor(), paging.limit());
    Views views = new Views(platform);
    return Paging.reply(
        "capacity",
        names.items().stream().flatMap(name -> views.find(name, false).stream()).toList(),
        names.next());
  }

  /** It only reads, so it asks no admission and a freeze does not stop it. */
  private Response survey(Request request) {
    String project = Place.project(Forms.required(request.fields("project"), "project"));
    Order order =
        new Order(
            Kinds.SURVEY,
            "default",
            "capacity-project/" + project,
            request.caller(),
            request.idempotencyKey().orElseGet(platform::newId),
            Hashes.sha256(project),
            Json.object().put("project", project),
            List.of(),
            List.of());
    String id = new Starter(platform).start(order.with(Order.Trait.ROUTINE), () -> {}).id();
    return Response.accepted(new Operations(platform).get(id).view());
  }
}
