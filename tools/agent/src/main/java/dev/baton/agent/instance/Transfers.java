package dev.baton.agent.instance;

import dev.baton.agent.port.Clock;
import dev.baton.agent.port.Machine;
import dev.baton.agent.port.Volumes;
import dev.baton.agent.task.Failed;
import dev.baton.agent.task.Task;
import dev.baton.agent.transfer.Captured;
import dev.baton.agent.transfer.Mode;
import dev.baton.agent.transfer.Restored;
import dev.baton.agent.transfer.TransferException;
import dev.baton.agent.workload.Turns;
import dev.baton.move.contract.task.Copy;
import dev.baton.move.contract.task.Result;
import dev.baton.shared.Log;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends and fetches copies for tasks. */
final class Transfers {
  /** Each takes memory, so only so many run at once of those that no paused service waits for. */
  private static final List<String> SLOTS = List.of("first", "second");

  private final Volumes volumes;
  private final Clock clock;
  private final Log log;
  private final Plane plane;
  private final Turns slots;

  /** What a restore left in a copy, and the result that says so. */
  record Fetched(boolean whole, Result result) {}

  Transfers(Machine machine, Plane plane) {
    this.volumes = machine.hosting().volumes();
    this.clock = machine.clock();
    this.log = machine.log();
    this.plane = plane;
    this.slots = new Turns(clock);
  }

  <T> T unhurried(Task task, Supplier<T> transfer) {
    task.turnTo("waiting for other transfers");
    String slot = slots.takeAny(SLOTS, task::safePoint);
    try {
      return transfer.get();
    } finally {
      slots.release(slot);
    }
  }

  /** {@code at} is asked afterwards for the instant that the data shows. */
  Result send(
      Task task, Copy copy, String upload, @Nullable String base, Mode mode, Supplier<Instant> at) {
    Errand errand = new Errand(task, plane, "sending");
    Duration began = clock.now();
    Captured done = explained(() -> volumes.capture(copy, upload, base, mode, errand, errand));
    Result.Sent sent =
        new Result.Sent(
            done.manifest(), done.uses(), done.bytes(), done.entries(), done.bytesSent());
    Duration took = clock.now().minus(began);
    log.info(
        "sent %d bytes of %s in %d ms, %d of them scanning"
            .formatted(
                done.bytesSent(), copy.instance(), took.toMillis(), done.scanning().toMillis()));
    return new Result(null, null, sent, done.hash(), at.get(), took, errand.warnings());
  }

  Fetched fetch(Task task, Copy copy, String manifest, String address) {
    Errand errand = new Errand(task, plane, "receiving");
    Duration began = clock.now();
    Restored done = explained(() -> restore(copy, manifest, errand));
    Duration took = clock.now().minus(began);
    log.info(
        "fetched %d bytes of %s in %d ms"
            .formatted(done.bytesFetched(), copy.instance(), took.toMillis()));
    return new Fetched(
        done.consistent(),
        new Result(null, address, null, done.hash(), null, took, errand.warnings()));
  }

  private Restored restore(Copy copy, String manifest, Errand errand) {
    try {
      return volumes.restore(copy, manifest, errand, errand);
    } catch (TransferException e) {
      if (e.kind() == TransferException.Kind.DISK_FULL) {
        // The box's other workloads need the room, and so does the record of this copy's release.
        volumes.delete(copy);
      }
      throw e;
    }
  }

  private static <T> T explained(Supplier<T> transfer) {
    try {
      return transfer.get();
    } catch (TransferException e) {
      if (e.kind() == TransferException.Kind.CANCELLED) {
        throw new Task.Withdrawn();
      }
      throw new Failed(e.kind().name().toLowerCase(Locale.ROOT), e.getMessage());
    }
  }
}
