package dev.baton.deploy.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.Platform;
import dev.baton.shared.access.Verb;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.http.Consequences;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The deploy routes. */
public final class DeployContract implements Contract {
  private final Platform platform;
  private final Table table;
  private final Requests requests;
  private final History history;
  private final DryRuns dryRuns;
  private final Approvals approvals;

  public DeployContract(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
    this.requests = new Requests(platform);
    this.history = new History(platform);
    this.dryRuns = new DryRuns(platform);
    this.approvals = new Approvals(platform);
  }

  @Override
  public String queue() {
    return Kinds.QUEUE;
  }

  @Override
  public Verb verb() {
    return Verb.DEPLOY;
  }

  @Override
  public Optional<Watch> watch() {
    return Optional.of(new DeployWatch(platform));
  }

  @Override
  public Map<OperationKind, Consequences> consequences() {
    Consequences told =
        Consequences.USUAL
            .withAbort(
                "It is undone: the new machines are taken out of service, unless they have traffic"
                    + " and the old ones cannot serve, in which case both are kept. What a release"
                    + " command has done stays done, as does what was written to a volume.")
            .withApproval(
                "The new machines get traffic, and the old ones are then taken out of service. A"
                    + " machine with a volume is restarted in place instead, and cannot answer"
                    + " while it boots. Once it has committed, the way back is a rollback.");
    return Map.of(Kinds.DEPLOY, told, Kinds.ROLLBACK, told);
  }

  @Override
  public List<Route> routes() {
    Need read = Need.pathApp(Verb.READ);
    Need deploy = Need.pathApp(Verb.DEPLOY);
    List<Route> own =
        List.of(
            new Route("POST", "/v1/deploys", Need.someApp(Verb.DEPLOY), requests::deploy),
            new Route("POST", "/v1/deploys/plan", Need.someApp(Verb.DEPLOY), this::plan),
            new Route("POST", "/v1/apps/{app}/rollbacks", deploy, requests::rollback),
            new Route(
                "POST",
                "/v1/apps/{app}/rollbacks/plan",
                deploy,
                it -> plan(it, requests.rollbackSpec(it), List.of())),
            new Route("POST", "/v1/apps/{app}/observation", deploy, dryRuns::look),
            new Route("GET", "/v1/apps/{app}/observation", read, dryRuns::lastLook),
            new Route("GET", "/v1/apps/{app}/releases", read, history::list),
            new Route("GET", "/v1/apps/{app}/changes", read, history::changes),
            new Route("GET", "/v1/apps/{app}/release", read, history::current));
    return Lists.concat(own, Lists.concat(approvals.routes(), new MachineLooks(platform).routes()));
  }

  @Override
  public void describe(String app, ObjectNode status) {
    FlyApp record = FlyApp.read(table, app);
    Optional.ofNullable(record.release()).ifPresent(it -> status.set("release", Json.tree(it)));
    Optional.ofNullable(record.standby()).ifPresent(it -> status.set("standby", Json.tree(it)));
    if (!record.kept().isEmpty()) {
      status.set("kept", Json.tree(record.kept()));
    }
    if (!record.leftovers().isEmpty()) {
      status.set("leftovers", Json.tree(record.leftovers()));
    }
    Optional.ofNullable(record.dueAt()).ifPresent(it -> status.set("cleanupAt", Json.tree(it)));
  }

  @Override
  public void describeBriefly(String app, ObjectNode status) {
    describe(app, status);
  }

  private Response plan(Request request) {
    DeployRequest body = DeployRequest.read(request);
    return plan(request, approvals.govern(body.spec()), body.warnings());
  }

  private Response plan(Request request, Spec spec, List<String> warnings) {
    Approvals.requireSomeoneElse(spec, request.caller());
    ObjectNode reply = dryRuns.plan(spec, warnings);
    describe(spec.app(), reply);
    return Response.ok(reply);
  }
}
