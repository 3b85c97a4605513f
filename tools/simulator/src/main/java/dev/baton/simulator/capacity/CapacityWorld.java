package dev.baton.simulator.capacity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.capacity.CapacityHandler;
import dev.baton.capacity.contract.Kinds;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.capacity.google.GoogleTransport;
import dev.baton.shared.Json;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.Violation;
import dev.baton.simulator.World;
import dev.baton.standin.gce.ComputeApi;
import dev.baton.standin.gce.ComputeModel;
import dev.baton.standin.gce.ComputeState;
import dev.baton.standin.gce.ComputeState.Group;
import dev.baton.standin.gce.ComputeState.Instance;
import dev.baton.standin.gce.ComputeState.Resize;
import dev.baton.standin.model.Request;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A world with the capacity function, a project with two groups, and the checkers of a purchase.
 */
public final class CapacityWorld implements AutoCloseable {
  public static final Group GPUS = new Group("ml", "zones/us-east4-a", "gpus");
  public static final Group SPARE = new Group("ml", "zones/europe-west4-b", "spare");

  /** No call leaves the process. */
  static final String HOST = "https://google.invalid";

  static final String TOKEN = "simulated-google-token";

  private final World world;
  private final ComputeModel google;
  private final ComputeApi api;
  private final PurchaseChecker checker;
  private final List<Exchange> exchanges = new ArrayList<>();
  private int invocations;

  /** A call that reached the stand-in. */
  public record Exchange(Instant at, GoogleTransport.Call call, GoogleTransport.Reply reply) {}

  public CapacityWorld(long seed) {
    this(seed, UnaryOperator.identity(), UnaryOperator.identity());
  }

  /** A sabotage goes between the function and Google or the store, to defeat a safety mechanism. */
  public CapacityWorld(
      long seed, UnaryOperator<GoogleTransport> wireSabotage, UnaryOperator<Store> storeSabotage) {
    this(new World(seed, List.of(Kinds.QUEUE), storeSabotage), wireSabotage);
  }

  /** Joins a world that has this kind's queue. */
  public CapacityWorld(World world, UnaryOperator<GoogleTransport> wireSabotage) {
    this.world = world;
    google = new ComputeModel(new ComputeState(), world.scheduler(), world.random());
    google.state().groups.addAll(List.of(GPUS, SPARE));
    api = new ComputeApi(google, TOKEN);
    checker = new PurchaseChecker(world, google);
    world.add(checker);
    GoogleTransport wire =
        new GoogleWire(
            world,
            api,
            checker,
            (call, reply) -> exchanges.add(new Exchange(world.scheduler().instant(), call, reply)));
    GoogleAccess access =
        GoogleAccess.with(
            URI.create(HOST + "/compute/v1/"), wireSabotage.apply(wire), TOKEN, world.scheduler());
    CapacityHandler handler = new CapacityHandler(world.platform(), Workers.ANONYMOUS, access);
    world.plug(
        Kinds.QUEUE,
        (event, context) -> {
          invocations++;
          return handler.handleRequest(event, context);
        });
  }

  /** The body of a request for two VMs for eight hours. */
  public static ObjectNode ask(String name) {
    return Json.object()
        .put("name", name)
        .put("project", "ml")
        .put("zone", "us-east4-a")
        .put("mig", "gpus")
        .put("vms", 2)
        .put("runFor", "8h");
  }

  /** Sends it as the CLI would, again until there is a final answer, and goes on meanwhile. */
  public void post(String path, JsonNode body, String key, Consumer<Api.Reply> answered) {
    if (body.toString().contains("\"delete\"")) {
      checker.allowDeleting(
          body.path("name").asText(path.replaceAll("/v1/capacity/|/release", "")));
    }
    world
        .api()
        .persist(
            path,
            () -> world.api().call("POST", path, Map.of("idempotency-key", key), body.toString()),
            answered);
  }

  public Api.Reply post(String path, JsonNode body, String key) {
    List<Api.Reply> replies = new ArrayList<>();
    post(path, body, key, replies::add);
    world.runUntil("an answer from " + path, () -> !replies.isEmpty());
    return replies.get(0);
  }

  public Api.Reply request(JsonNode ask) {
    return post("/v1/capacity", ask, world.platform().newId());
  }

  /** The choice is "delete" or "keep". */
  public Api.Reply release(String name, @Nullable String vms) {
    return post(
        "/v1/capacity/" + name + "/release",
        Json.object().put("vms", vms),
        world.platform().newId());
  }

  /**
   * Runs until the accepted operation has ended or waits for a person, and returns its document.
   */
  public JsonNode follow(Api.Reply accepted) {
    Violation.unless(accepted.status() == 202, () -> "it was refused: " + accepted.body());
    String id = accepted.id();
    String resource = accepted.body().path("resource").asText();
    world.runUntil(
        id + " ending or waiting",
        () ->
            world
                .claims()
                .claim(resource)
                .flatMap(it -> it.runOf(id))
                .filter(it -> it.position().waiting() == null)
                .isEmpty());
    return world.api().get("/v1/operations/" + id).body();
  }

  public JsonNode show(String name) {
    return world.api().get("/v1/capacity/" + name).body();
  }

  /** Makes a request at Google as somebody else would. */
  public Resize plant(Group group, String name, String description, int vms) {
    ObjectNode body =
        Json.object().put("name", name).put("description", description).put("resizeBy", vms);
    body.putObject("requestedRunDuration").put("seconds", "28800");
    byHand("POST", group, "/resizeRequests", body.toString());
    Resize planted = requests().get(requests().size() - 1);
    checker.leaveAlone(planted);
    return planted;
  }

  /** Makes a call as a person at Google's console would. */
  public void byHand(String method, Group group, String path, String body) {
    String target =
        "/compute/v1/projects/%s/%s/instanceGroupManagers/%s%s"
            .formatted(group.project(), group.scope(), group.name(), path);
    var response =
        api.handle(new Request(method, target, Map.of("authorization", "Bearer " + TOKEN), body));
    Violation.unless(response.status() == 200, response::body);
  }

  public World world() {
    return world;
  }

  public ComputeModel google() {
    return google;
  }

  /** Every request that Google has ever had. */
  public List<Resize> requests() {
    return google.state().requests;
  }

  public List<String> vms() {
    return google.state().instances.stream().map(Instance::name).toList();
  }

  public List<Exchange> exchanges() {
    return exchanges;
  }

  /** Of the capacity function. */
  public int invocations() {
    return invocations;
  }

  @Override
  public void close() {
    world.close();
  }
}
