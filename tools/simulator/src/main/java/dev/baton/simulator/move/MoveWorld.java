package dev.baton.simulator.move;

import dev.baton.move.MoveHandler;
import dev.baton.move.contract.Kinds;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.store.Store;
import dev.baton.simulator.World;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.box.SimulatedBox;
import java.util.List;
import java.util.function.UnaryOperator;

/** A world with the move function, boxes that run the real agent, a client, and their checkers. */
public final class MoveWorld implements AutoCloseable {
  private final World world;
  private final Fleet fleet;
  private final WriterChecker writers;
  private final BlobChecker blobs;

  public MoveWorld(long seed) {
    this(seed, store -> store);
  }

  /** The sabotage goes between the functions and the store, to defeat a safety mechanism. */
  public MoveWorld(long seed, UnaryOperator<Store> sabotage) {
    this(new Fleet(new World(seed, List.of(Kinds.QUEUE), sabotage)));
  }

  /** Joins a fleet whose world has this kind's queue. */
  public MoveWorld(Fleet fleet) {
    this.fleet = fleet;
    world = fleet.world();
    writers = new WriterChecker(world);
    world.add(writers);
    blobs = new BlobChecker(world);
    world.add(blobs);
    world.plug(
        Kinds.QUEUE,
        new MoveHandler(world.platform(), Workers.ANONYMOUS, world.secrets(), world.blobs()));
  }

  public SimulatedBox addBox(String name, String region, boolean router) {
    SimulatedBox box = new SimulatedBox(world, fleet.invite(name, region), router);
    writers.watch(box);
    world.runUntil(name + " joining", box::isConnected);
    return box;
  }

  /** Has the checkers watch a box that has joined already. */
  public void watch(SimulatedBox box) {
    writers.watch(box);
  }

  /**
   * Fences a box. If it is in fact running, the fence is false and it may go on writing for a
   * while.
   */
  public void fence(SimulatedBox box) {
    writers.excuse(box);
    fleet.fence(box.name());
  }

  /** Has the blob store lose a blob, through no fault of Baton's. */
  public void lose(String key) {
    blobs.excuse(key);
    world.blobs().delete(List.of(key));
  }

  public World world() {
    return world;
  }

  public Fleet fleet() {
    return fleet;
  }

  public WriterChecker writers() {
    return writers;
  }

  @Override
  public void close() {
    world.close();
  }
}
