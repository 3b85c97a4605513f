package dev.baton.move.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.move.contract.model.InstanceSpec;
import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Instances;
import dev.baton.move.contract.record.Pause;
import dev.baton.move.contract.record.Standing;
import dev.baton.move.contract.task.Verdict;
import dev.baton.shared.Json;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.box.Box;
import dev.baton.shared.box.Registrar;
import dev.baton.shared.box.Roster;
import dev.baton.shared.http.Consequences;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Paging;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.secrets.AppSecrets;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Flag;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The routes of instances, moves and drains. */
public final class MoveContract implements Contract {
  private final Platform platform;
  private final Table table;
  private final Roster roster;
  private final Instances instances;
  private final InstanceRequests requests;
  private final DrainRequests drains;

  /** A drain asks the other kinds what they have on its box. */
  public MoveContract(
      Platform platform,
      Roster roster,
      Registrar registrar,
      AppSecrets secrets,
      List<Contract> others) {
    this.platform = platform;
    this.table = new Table(platform);
    this.roster = roster;
    this.instances = new Instances(table);
    this.requests = new InstanceRequests(platform, roster, secrets);
    this.drains = new DrainRequests(platform, roster, registrar, others);
  }

  @Override
  public String queue() {
    return Kinds.QUEUE;
  }

  @Override
  public Verb verb() {
    return Verb.MOVE;
  }

  @Override
  public Optional<Watch> watch() {
    return Optional.of(new MoveWatch(platform, roster));
  }

  @Override
  public Map<OperationKind, Consequences> consequences() {
    return Map.of(
        Kinds.MOVE,
        Consequences.USUAL.withAbort(
            "The move is undone: the instance goes on at the box where it was, and the copy at the"
                + " target is dropped."),
        Kinds.FAILOVER,
        Consequences.USUAL.withAbort(
            "The failover stops. The instance stays down until it is failed over."),
        Kinds.DRAIN,
        Consequences.USUAL.withAbort(
            "No more instances are moved. Those that have moved stay where they are."));
  }

  @Override
  public List<Route> routes() {
    Need read = Need.owner(Verb.READ, this::owner);
    Need move = Need.owner(Verb.MOVE, this::owner);
    Need moveAny = Need.everyApp(Verb.MOVE);
    return List.of(
        new Route("GET", "/v1/instances", Need.ANY_TOKEN, this::list),
        new Route("POST", "/v1/instances", Need.someApp(Verb.MOVE), requests::create),
        new Route(
            "GET",
            "/v1/instances/{name}",
            read,
            it -> Response.ok(InstanceView.of(named(it), roster))),
        new Route("PUT", "/v1/instances/{name}", move, requests::update),
        new Route("DELETE", "/v1/instances/{name}", move, requests::delete),
        new Route("GET", "/v1/instances/{name}/snapshots", read, this::snapshots),
        new Route("POST", "/v1/instances/{name}/snapshots", move, requests::snapshot),
        new Route("POST", "/v1/instances/{name}/restores", move, requests::restore),
        new Route("POST", "/v1/instances/{name}/moves", move, requests::move),
        new Route("POST", "/v1/instances/{name}/failovers", move, requests::failover),
        new Route("POST", "/v1/boxes/{box}/drain", moveAny, drains::drain),
        new Route("DELETE", "/v1/boxes/{box}/drain", moveAny, drains::undrain));
  }

  @Override
  public List<Route> agentRoutes(Box box) {
    return List.of(
        new Route(
            "GET",
            "/v1/agent/instances/{name}",
            it -> Response.ok(verdict(box, InstanceSpec.checkName(it.path("name"))))));
  }

  @Override
  public void routerArrived() {
    Instant now = platform.now();
    // A router that has been away may still have the route of one that was deleted meanwhile.
    for (String name : instances.everyName()) {
      table.update(
          () -> Instance.TYPE.read(table, name),
          stored -> {
            Instance record = Instance.TYPE.open(stored).orElseThrow();
            // The time changes it even if a route is owed already, so an operation that is closing
            // looks again.
            return Instance.TYPE.seal(stored, record.with(record.chores().routeOwed(now)));
          });
    }
  }

  @Override
  public void enrolling(String box) {
    instances.namesOn(box).forEach(name -> Flag.raise(table, Instance.TYPE.read(table, name)));
  }

  @Override
  public void describe(String app, ObjectNode status) {
    describe(Map.of(app, status));
  }

  @Override
  public void describe(Map<String, ObjectNode> apps) {
    for (Instance instance : instances.all()) {
      ObjectNode status = apps.get(instance.identity().app());
      if (status != null) {
        InstanceView view = InstanceView.of(instances.standing(instance), roster);
        status
            .withArrayProperty("instances")
            .addObject()
            .put("name", view.name())
            .put("state", view.state())
            .put("box", view.box());
      }
    }
  }

  @Override
  public void describeBox(String box, Principal caller, ObjectNode status) {
    List<String> names =
        instances.all().stream()
            .filter(it -> it.placed().box().equals(box) && caller.mayRead(it.identity().app()))
            .map(Instance::name)
            .toList();
    status.set("instances", Json.tree(names));
  }

  @Override
  public List<String> tenants(String box) {
    return instances.namesOn(box).stream().map(name -> "the instance " + name).toList();
  }

  @Override
  public List<String> boundToEnrollment(String box) {
    return instances.namesOn(box).stream()
        .filter(
            name ->
                instances
                    .get(name)
                    .seat()
                    .filter(seat -> roster.whyLost(seat.member()).isEmpty())
                    .isPresent())
        .map(name -> "the instance " + name)
        .toList();
  }

  @Override
  public Optional<String> tieToPlane(Run run) {
    return run.kind().queue().equals(Kinds.QUEUE) && Pause.isOn(run)
        ? Optional.of("%s has paused the writes of %s".formatted(run.id(), run.pin().resource()))
        : Optional.empty();
  }

  private Verdict verdict(Box box, String name) {
    Claim claim = instances.claim(name);
    // A fenced box sets its copies aside at its next poll, and must release none before that.
    boolean busy =
        box.state() == Box.State.FENCED
            || claim.run() != null
            || instances
                .record(name)
                .filter(it -> it.chores().route() || it.chores().start())
                .isPresent();
    return Instances.seat(claim)
        .filter(seat -> seat.box().equals(box.name()) && box.hasLost(seat.member()).isEmpty())
        .map(seat -> new Verdict(seat.copy(), claim.granted(), busy))
        .orElse(new Verdict(null, 0, busy));
  }

  private Response list(Request request) {
    String cursor = request.query("cursor").map(InstanceSpec::checkName).orElse(null);
    int limit = Paging.limitOf(request);
    Page<Instance> page =
        Page.sift(
            after -> instances.list(after, limit),
            cursor,
            limit,
            it -> request.principal().mayRead(it.identity().app()),
            Instance::name);
    return Paging.reply(
        "instances",
        page.items().stream().map(it -> InstanceView.of(instances.standing(it), roster)).toList(),
        page.next());
  }

  private Response snapshots(Request request) {
    return Response.ok(
        Map.of(
            "snapshots",
            named(request).record().snapshots().stream()
                .filter(snapshot -> request.principal().mayRead(snapshot.app()))
                .map(InstanceView.SnapshotView::of)
                .toList()));
  }

  private Optional<String> owner(Request request) {
    return instances
        .record(InstanceSpec.checkName(request.path("name")))
        .map(it -> it.identity().app());
  }

  /** Judged as it was read, since a name can change hands. */
  private Standing named(Request request) {
    Standing now = instances.get(InstanceSpec.checkName(request.path("name")));
    request.principal().requireOnOwner(Verb.READ, now.record().identity().app());
    return now;
  }
}
