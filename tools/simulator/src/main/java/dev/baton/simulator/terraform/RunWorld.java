package dev.baton.simulator.terraform;

import dev.baton.shared.engine.Workers;
import dev.baton.shared.store.Store;
import dev.baton.simulator.World;
import dev.baton.terraform.TerraformHandler;
import dev.baton.terraform.contract.order.Kinds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A world with the terraform function, a cloud, a launcher of runners, and their checkers. */
public final class RunWorld implements AutoCloseable {
  private final World world;
  private final Cloud cloud;
  private final MemoryLauncher launcher;
  private final RunChecker checker = new RunChecker(this);
  private final RunSecrets secrets = new RunSecrets();
  private final List<SimulatedFolder> folders = new ArrayList<>();
  private String defaultRegion = Cloud.HOME;
  private int savesEvery = 2;

  /** The sabotage goes between the functions and the store, to defeat a safety mechanism. */
  public RunWorld(long seed, UnaryOperator<Store> sabotage) {
    this(new World(seed, List.of(Kinds.QUEUE), sabotage));
  }

  /** Joins a world that has this kind's queue. */
  public RunWorld(World world) {
    this.world = world;
    cloud = new Cloud(world);
    launcher = new MemoryLauncher(this);
    world.add(checker);
    world.add(secrets);
    world.plug(
        Kinds.QUEUE,
        new TerraformHandler(world.platform(), Workers.ANONYMOUS, world.blobs(), launcher, cloud));
  }

  /** A folder whose state's objects exist. Two of one lineage are copies. */
  public SimulatedFolder applied(SimulatedState state) {
    cloud.create(state.objects());
    SimulatedFolder folder = new SimulatedFolder(world, state);
    folders.add(folder);
    return folder;
  }

  /** Where Terraform looks if it is given no region. */
  public void defaultTo(String region) {
    defaultRegion = region;
  }

  /** After how many deletions Terraform saves. */
  public void saveEvery(int objects) {
    savesEvery = objects;
  }

  public World world() {
    return world;
  }

  public Cloud cloud() {
    return cloud;
  }

  public MemoryLauncher launcher() {
    return launcher;
  }

  public RunChecker checker() {
    return checker;
  }

  public RunSecrets secrets() {
    return secrets;
  }

  List<SimulatedFolder> folders() {
    return folders;
  }

  String defaultRegion() {
    return defaultRegion;
  }

  int savesEvery() {
    return savesEvery;
  }

  @Override
  public void close() {
    world.close();
  }
}
