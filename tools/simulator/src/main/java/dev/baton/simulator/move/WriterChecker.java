package dev.baton.simulator.move;

import dev.baton.agent.instance.Kept;
import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.record.Instances;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Signal;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Checker;
import dev.baton.simulator.Parsed;
import dev.baton.simulator.Violation;
import dev.baton.simulator.World;
import dev.baton.simulator.box.BoxEvent;
import dev.baton.simulator.box.MemoryInstances;
import dev.baton.simulator.box.SimulatedBox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A client, and the promises made to it: never two writers without a false fence, generations only
 * rise, and nothing acknowledged is lost except by a failover or a restore.
 */
public final class WriterChecker implements Checker {
  private final World world;
  private final Instances instances;
  private final List<SimulatedBox> boxes = new ArrayList<>();
  private final Set<String> excused = new HashSet<>();
  private final Map<String, List<String>> acknowledged = new HashMap<>();
  private final Map<String, Writer> latest = new HashMap<>();

  /** The copies whose operations were given leave to lose writes. */
  private final Set<String> mayLose = new HashSet<>();

  private int writes;
  private boolean writing;

  private record Writer(long generation, String box, String copy) {}

  WriterChecker(World world) {
    this.world = world;
    this.instances = new Instances(world.unfaultedTable());
  }

  void watch(SimulatedBox box) {
    boxes.add(box);
    box.onEvent(
        event -> {
          if (event.what() == BoxEvent.What.STARTED && !excused.contains(box.name())) {
            started(box, event.name());
          }
        });
  }

  void excuse(SimulatedBox box) {
    excused.add(box.name());
  }

  /** For a fenced box that has enrolled anew. */
  public void trustAgain(SimulatedBox box) {
    excused.remove(box.name());
  }

  /** Offers a write to every box, as a straggler might. Returns whether one acknowledged it. */
  public boolean write(String name) {
    String value = "w" + ++writes;
    boolean taken = false;
    for (SimulatedBox box : boxes) {
      if (!excused.contains(box.name()) && box.instances().write(name, value)) {
        Violation.unless(
            Instances.seat(instances.claim(name))
                .filter(seat -> seat.box().equals(box.name()))
                .isPresent(),
            () -> box.name() + " acknowledged a write, though the claim is not its own");
        acknowledged.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
        taken = true;
      }
    }
    return taken;
  }

  public void writeEvery(String name, Duration interval) {
    writing = true;
    world
        .scheduler()
        .after(
            interval,
            () -> {
              if (writing) {
                write(name);
                writeEvery(name, interval);
              }
            });
  }

  public void stopWriting() {
    writing = false;
  }

  /** All that the instance must hold. */
  public List<String> acknowledged(String name) {
    return List.copyOf(acknowledged.getOrDefault(name, List.of()));
  }

  @Override
  public void wrote(String actor, @Nullable Item before, Item after) {
    if (after.key().partition().startsWith(Claim.PARTITION_PREFIX + Kinds.RESOURCE_PREFIX)) {
      Run run = Parsed.as(after, Claim.class).run();
      if (run != null
          && (List.of(Kinds.CREATE, Kinds.FAILOVER, Kinds.RESTORE).contains(run.kind())
              || run.signal(Signal.Type.CONVERT).isPresent())) {
        mayLose.add(run.id());
      }
    }
  }

  private void started(SimulatedBox box, String name) {
    for (SimulatedBox other : boxes) {
      Violation.unless(
          other.equals(box) || excused.contains(other.name()) || !other.instances().isRunning(name),
          () -> name + " has two writers: " + box.name() + " and " + other.name());
    }
    MemoryInstances.Stored copy = box.instances().copies(name, Kept.State.LIVE).get(0);
    Writer now = new Writer(box.instances().generation(name), box.name(), copy.id());
    Writer before = latest.put(name, now);
    Violation.unless(
        before == null || now.equals(before) || now.generation() > before.generation(),
        () -> "the generation of " + name + " did not rise: " + before + " and then " + now);
    if (mayLose.contains(copy.id()) && (before == null || !before.copy().equals(copy.id()))) {
      acknowledged.put(name, new ArrayList<>(copy.data()));
    }

    Violation.unless(
        copy.data().containsAll(acknowledged(name)),
        () -> name + " started on " + box.name() + " without an acknowledged write");
  }
}
