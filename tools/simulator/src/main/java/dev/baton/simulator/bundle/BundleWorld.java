package dev.baton.simulator.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.bundle.BundleHandler;
import dev.baton.bundle.contract.Kinds;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.box.SimulatedBox;
import java.util.List;
import java.util.function.UnaryOperator;

/** A world with the bundle function, boxes that run the real agent, and the bundle's checkers. */
public final class BundleWorld implements AutoCloseable {
  private final World world;
  private final Fleet fleet;
  private final PlaneChecker planes = new PlaneChecker();
  private final OwnershipChecker ownership;

  public BundleWorld(long seed) {
    this(seed, store -> store);
  }

  /** The sabotage goes between the functions and the store, to defeat a safety mechanism. */
  public BundleWorld(long seed, UnaryOperator<Store> sabotage) {
    this(new Fleet(new World(seed, List.of(Kinds.QUEUE), sabotage)));
  }

  /** Joins a fleet whose world has this kind's queue. */
  public BundleWorld(Fleet fleet) {
    this.fleet = fleet;
    world = fleet.world();
    ownership = new OwnershipChecker(world);
    world.add(ownership);
    world.plug(
        Kinds.QUEUE, new BundleHandler(world.platform(), Workers.ANONYMOUS, world.secrets()));
  }

  public SimulatedBox addBox(String name) {
    SimulatedBox box = fleet.add(name, "ams");
    watch(box);
    return box;
  }

  /** Has the checkers watch a box that has joined already. */
  public void watch(SimulatedBox box) {
    ownership.watch(box);
    box.onEvent(planes::happened);
  }

  /** Makes a request through a client that retries, and gives its first final answer. */
  public Api.Reply request(String box, String route, ObjectNode body) {
    return fleet.request("POST", "/v1/boxes/" + box + "/" + route, body);
  }

  /** The operation once it has ended or waits for a person, or the refusal. */
  public JsonNode run(String box, String route, ObjectNode body) {
    return fleet.follow(request(box, route, body));
  }

  public World world() {
    return world;
  }

  public Fleet fleet() {
    return fleet;
  }

  public PlaneChecker planes() {
    return planes;
  }

  @Override
  public void close() {
    world.close();
  }
}
