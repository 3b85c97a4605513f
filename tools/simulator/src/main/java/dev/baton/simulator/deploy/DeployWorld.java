package dev.baton.simulator.deploy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.deploy.DeployHandler;
import dev.baton.deploy.contract.FlyApp;
import dev.baton.deploy.contract.Kinds;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.deploy.fly.FlyTransport;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.state.Run;
import dev.baton.simulator.Api;
import dev.baton.simulator.Violation;
import dev.baton.simulator.World;
import dev.baton.standin.model.MachineView;
import dev.baton.standin.model.Mutation;
import dev.baton.standin.model.SimulatedHosts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A world with the deploy function, one Fly app, and the deploy's checkers. */
public final class DeployWorld implements AutoCloseable {
  private final World world;
  private final SimulatedFly fly;
  private final FlyChecker checker;
  private final SecretChecker secrets = new SecretChecker();
  private final List<Change> changes = new ArrayList<>();
  private final List<FlyTransport.Call> calls = new ArrayList<>();
  private int keys;

  /** Something that Baton did to a machine. */
  public record Change(Instant at, Mutation mutation) {
    public Mutation.Action action() {
      return mutation.action();
    }

    public String id() {
      return mutation.before().id();
    }
  }

  public DeployWorld(long seed) {
    this(seed, transport -> transport);
  }

  /** The sabotage goes between the Fly client and Fly, to defeat a safety mechanism. */
  public DeployWorld(long seed, UnaryOperator<FlyTransport> flySabotage) {
    this(new World(seed, List.of(Kinds.QUEUE), store -> store), flySabotage);
  }

  /** Joins a world that has this kind's queue. */
  public DeployWorld(World world, UnaryOperator<FlyTransport> flySabotage) {
    this.world = world;
    fly = new SimulatedFly(world.scheduler(), world.random());
    checker = new FlyChecker(world, fly);
    world.add(checker);
    world.add(secrets);
    FlyTransport transport = flySabotage.apply(new FlyWire(world, fly, this::observe));
    FlyAccess access = new FlyAccess(transport, unused -> Optional.of(SimulatedFly.TOKEN));
    world.plug(Kinds.QUEUE, new DeployHandler(world.platform(), Workers.ANONYMOUS, access));
  }

  /** Pushes a new image under a tag, and returns its digest. */
  public String push(String image, boolean healthy, Duration bootTime) {
    String digest = fly.registry().push(image);
    fly.hosts()
        .setBehaviour(
            digest, new SimulatedHosts.Behaviour(bootTime, healthy, Duration.ofMillis(700)));
    return digest;
  }

  public Api.Reply request(Ask ask, String key) {
    return world
        .api()
        .call("POST", "/v1/deploys", Map.of("idempotency-key", key), ask.body().toString());
  }

  public Api.Reply requestRollback(String body, String key) {
    return world
        .api()
        .call("POST", "/v1/apps/" + Ask.APP + "/rollbacks", Map.of("idempotency-key", key), body);
  }

  public JsonNode rollback(String body) {
    return follow(accepted(key -> requestRollback(body, key)));
  }

  /** Starts a deploy through a client that retries, and returns its id once it is accepted. */
  public String start(Ask ask) {
    return accepted(key -> request(ask, key));
  }

  private String accepted(Function<String, Api.Reply> request) {
    String key = "key-" + world.platform().newId() + ++keys;
    List<Api.Reply> replies = new ArrayList<>();
    world.api().persist("deploy", () -> request.apply(key), replies::add);
    world.runUntil("an answer to a deploy", () -> !replies.isEmpty());
    Violation.unless(
        replies.get(0).status() == 202, () -> "a deploy was refused: " + replies.get(0).body());
    return replies.get(0).id();
  }

  /** Runs until the operation has ended or waits for a person, and returns its document. */
  public JsonNode follow(String id) {
    world.runUntil(
        id + " ending or waiting",
        () ->
            world.claims().outcome(id).isPresent()
                || run(id).map(it -> it.position().waiting()).isPresent());
    return world.api().get("/v1/operations/" + id).body();
  }

  public JsonNode deploy(Ask ask) {
    return follow(start(ask));
  }

  /** Runs until the operation is about to run, or is running, that step. */
  public void runToStep(String id, String step) {
    world.runUntil(id + " reaching " + step, () -> isAt(id, step));
  }

  public boolean isAt(String id, String step) {
    return run(id).filter(run -> run.position().step().equals(step)).isPresent();
  }

  public List<MachineView> machines() {
    return fly.api().machines(Ask.APP);
  }

  public FlyApp record() {
    return checker.record();
  }

  /** Everything that Baton has done to machines, oldest first. A test may clear it. */
  public List<Change> changes() {
    return changes;
  }

  /** Every request of Baton's that reached Fly. */
  public List<FlyTransport.Call> calls() {
    return calls;
  }

  public World world() {
    return world;
  }

  public SimulatedFly fly() {
    return fly;
  }

  public FlyChecker checker() {
    return checker;
  }

  @Override
  public void close() {
    world.close();
  }

  private Optional<Run> run(String id) {
    return world.claims().claim(Kinds.resource(Ask.APP)).flatMap(claim -> claim.runOf(id));
  }

  private void observe(FlyTransport.Call call, SimulatedFly.Handled handled) {
    calls.add(call);
    if (call.path().contains("/lease")) {
      secrets.learnFrom(handled.response().body());
    }
    for (Mutation mutation : handled.mutations()) {
      changes.add(new Change(world.scheduler().instant(), mutation));
      checker.changed(mutation);
    }
  }
}
