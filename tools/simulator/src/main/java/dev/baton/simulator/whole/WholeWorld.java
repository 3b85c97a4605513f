package dev.baton.simulator.whole;

import dev.baton.shared.store.Store;
import dev.baton.simulator.World;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.bundle.BundleWorld;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.DeployWorld;
import dev.baton.simulator.move.MoveWorld;
import dev.baton.simulator.terraform.RunWorld;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One world with every kind's function, provider and checkers. A box is added through the kind
 * whose checkers are to watch it.
 */
public record WholeWorld(
    Fleet fleet,
    DeployWorld deploys,
    BundleWorld bundles,
    MoveWorld moves,
    RunWorld runs,
    CapacityWorld capacity)
    implements AutoCloseable {
  private static final List<String> QUEUES =
      List.of("deploy", "bundle", "move", "terraform", "capacity");

  public static WholeWorld seeded(long seed) {
    return seeded(seed, UnaryOperator.identity());
  }

  /** The sabotage goes between the functions and the store, to defeat a safety mechanism. */
  public static WholeWorld seeded(long seed, UnaryOperator<Store> sabotage) {
    World world = new World(seed, QUEUES, sabotage);
    Fleet fleet = new Fleet(world);
    return new WholeWorld(
        fleet,
        new DeployWorld(world, UnaryOperator.identity()),
        new BundleWorld(fleet),
        new MoveWorld(fleet),
        new RunWorld(world),
        new CapacityWorld(world, UnaryOperator.identity()));
  }

  public World world() {
    return fleet.world();
  }

  @Override
  public void close() {
    world().close();
  }
}
