package dev.baton.bundle.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.bundle.contract.inventory.Entry;
import dev.baton.bundle.contract.inventory.Estates;
import dev.baton.bundle.contract.inventory.Inventory;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.box.Roster;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.http.Consequences;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.secrets.AppSecrets;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.table.Document;
import dev.baton.shared.table.Documents;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The bundle routes. */
public final class BundleContract implements Contract {
  private final Operations operations;
  private final Documents documents;
  private final Estates estates;
  private final Requests requests;

  public BundleContract(Platform platform, Roster roster, AppSecrets secrets) {
    Table table = new Table(platform);
    this.operations = new Operations(platform);
    this.documents = new Documents(table);
    this.estates = new Estates(table);
    this.requests = new Requests(platform, roster, secrets);
  }

  @Override
  public String queue() {
    return Kinds.QUEUE;
  }

  @Override
  public Verb verb() {
    return Verb.BUNDLE;
  }

  @Override
  public Map<OperationKind, Consequences> consequences() {
    Consequences told =
        Consequences.USUAL.withAbort(
            "It stops, and removes nothing. What it has already made or changed on the box stays.");
    return Map.of(Kinds.APPLY, told, Kinds.RETIRE, told);
  }

  @Override
  public List<Route> routes() {
    Need bundle = Need.someApp(Verb.BUNDLE);
    return List.of(
        new Route("POST", "/v1/boxes/{box}/plans", bundle, it -> requests.start(Kinds.PLAN, it)),
        new Route("POST", "/v1/boxes/{box}/applies", bundle, it -> requests.start(Kinds.APPLY, it)),
        new Route("POST", "/v1/boxes/{box}/proofs", bundle, it -> requests.start(Kinds.PROOF, it)),
        new Route(
            "POST", "/v1/boxes/{box}/retirements", bundle, it -> requests.start(Kinds.RETIRE, it)),
        new Route("GET", "/v1/boxes/{box}/bundles/{bundle}", Need.ANY_TOKEN, this::inventory),
        new Route("GET", "/v1/plans/{id}", Need.owner(Verb.READ, this::appOfPlan), this::plan));
  }

  @Override
  public void describeBox(String box, Principal caller, ObjectNode status) {
    ArrayNode bundles = status.putArray("bundles");
    estates
        .read(box, List.of())
        .inventories()
        .forEach(
            (name, inventory) -> {
              if (caller.mayRead(inventory.app())) {
                bundles.add(heading(name, inventory).put("resources", inventory.entries().size()));
              }
            });
  }

  @Override
  public List<String> tenants(String box) {
    return estates.read(box, List.of()).inventories().entrySet().stream()
        .filter(bundle -> !bundle.getValue().entries().isEmpty())
        .map(bundle -> "the bundle " + bundle.getKey())
        .toList();
  }

  private Response inventory(Request request) {
    String box = Names.box(request.path("box"));
    String name = request.path("bundle");
    Inventory inventory =
        estates
            .inventory(box, name)
            .orElseThrow(
                () ->
                    Refusal.unknown(
                        "unknown_bundle",
                        "there is no bundle %s on %s: see `baton box show %s`"
                            .formatted(Names.quote(name), box, box)));
    request.principal().requireOnOwner(Verb.READ, inventory.app());
    ObjectNode reply = heading(name, inventory).put("box", box);
    ArrayNode resources = reply.putArray("resources");
    for (Entry entry : inventory.entries()) {
      ObjectNode resource =
          resources.addObject().put("id", entry.id()).put("kind", entry.kind().toString());
      Optional.ofNullable(entry.path()).ifPresent(path -> resource.put("path", path));
      resource
          .put("protect", entry.protect())
          .put("state", inventory.retired().contains(entry.id()) ? "retiring" : "owned");
    }
    return Response.ok(reply);
  }

  private static ObjectNode heading(String name, Inventory inventory) {
    ObjectNode heading = Json.object().put("name", name).put("app", inventory.app());
    Optional.ofNullable(inventory.revision())
        .ifPresent(revision -> heading.put("revision", revision));
    return heading.set("retired", Json.tree(inventory.retired()));
  }

  private Optional<String> appOfPlan(Request request) {
    return Optional.of(operations.get(request.path("id")).view().app());
  }

  private Response plan(Request request) {
    OperationView operation = operations.get(request.path("id")).view();
    JsonNode result = operation.result();
    if (!operation.kind().equals(Kinds.PLAN.name()) || result == null || !result.has("plan")) {
      throw Refusal.unknown("unknown_plan", operation.id() + " has made no plan");
    }
    return Response.ok(
        documents.read(Json.read(result.get("plan"), Document.class), JsonNode.class));
  }
}
