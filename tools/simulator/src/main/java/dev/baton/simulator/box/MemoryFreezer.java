package dev.baton.simulator.box;

import dev.baton.agent.port.Freezer;
import dev.baton.agent.port.MachineFailure;
import dev.baton.bundle.contract.model.Kind;
import dev.baton.simulator.Scheduler;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Freezes workloads for one life of an agent. A freeze outlasts its death, until its time is up.
 */
record MemoryFreezer(MemoryWorkloads workloads, Scheduler scheduler, Life life) implements Freezer {
  @Override
  public Freezer.Frost freeze(String id, Kind kind, @Nullable String handle) {
    Object frost = new Object();
    try {
      life.change(
          "freeze " + id,
          () -> {
            workloads.find(id).ifPresent(it -> it.setFrost(frost));
            scheduler.after(LONGEST, () -> melt(id, frost));
          });
    } catch (MachineFailure e) {
      melt(id, frost);
      throw e;
    }
    Duration end = life.now().plus(LONGEST);
    return () -> {
      life.change("thaw " + id, () -> melt(id, frost));
      return !life.hasReached(end);
    };
  }

  @Override
  public void thaw(String id, Kind kind, @Nullable String handle) {
    life.change("thaw " + id, () -> workloads.find(id).ifPresent(it -> it.setFrost(null)));
  }

  private void melt(String id, Object frost) {
    workloads.find(id).filter(it -> frost.equals(it.frost())).ifPresent(it -> it.setFrost(null));
  }
}
