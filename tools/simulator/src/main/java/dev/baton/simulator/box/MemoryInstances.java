package dev.baton.simulator.box;

import dev.baton.agent.instance.Holding;
import dev.baton.agent.instance.Kept;
import dev.baton.agent.port.Volumes;
import dev.baton.agent.transfer.Captured;
import dev.baton.agent.transfer.Mode;
import dev.baton.agent.transfer.Restored;
import dev.baton.agent.transfer.TransferException;
import dev.baton.agent.transfer.UrlSource;
import dev.baton.agent.transfer.Watcher;
import dev.baton.move.contract.task.Copy;
import dev.baton.shared.Json;
import dev.baton.simulator.MemoryBlobs;
import dev.baton.simulator.Violation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stand-in for the data of a box's instances, and for their clients. */
public final class MemoryInstances {
  private final Map<String, MemoryVolume> volumes = new TreeMap<>();
  private final MemoryWorkloads workloads;
  private final MemoryBlobs blobs;
  private final Map<String, String> documents;
  private final Suspension suspension;
  private boolean diskFull;
  private boolean stalled;
  private Duration perWrite = Duration.ZERO;

  /** A copy as the agent has recorded it, with the writes that are in its directory. */
  public record Stored(String id, Kept.State state, List<String> data) {}

  /** One directory, as data. */
  record Image(List<String> writes, boolean torn) {}

  private record Document(int format, Holding value) {}

  MemoryInstances(
      MemoryWorkloads workloads,
      MemoryBlobs blobs,
      Map<String, String> documents,
      Suspension suspension) {
    this.workloads = workloads;
    this.blobs = blobs;
    this.documents = documents;
    this.suspension = suspension;
  }

  /**
   * Returns whether a workload acknowledged it: one that answers, is not frozen, on a box awake.
   */
  public boolean write(String name, String value) {
    Optional<MemoryVolume> volume =
        workloads
            .running(name)
            .filter(it -> workloads.answers(name) && !it.isFrozen() && !suspension.isOn())
            .map(it -> volumes.get(it.directory()));
    volume.ifPresent(it -> it.writes.add(value));
    return volume.isPresent();
  }

  /** What the live copy holds; nothing if there is none. */
  public List<String> data(String name) {
    return copies(name, Kept.State.LIVE).stream().flatMap(it -> it.data().stream()).toList();
  }

  /** Whether it has a workload that has not been told to stop, frozen or not. */
  public boolean isRunning(String name) {
    return workloads.running(name).isPresent();
  }

  public boolean isFrozen(String name) {
    return workloads.running(name).filter(MemoryWorkloads.Instance::isFrozen).isPresent();
  }

  /** What its running workload was told, or 0 if there is none. */
  public long generation(String name) {
    return workloads
        .running(name)
        .map(it -> it.env().get("BATON_GENERATION"))
        .map(Long::parseLong)
        .orElse(0L);
  }

  /** Where its running workload listens. */
  public OptionalInt port(String name) {
    return workloads.running(name).stream().mapToInt(MemoryWorkloads.Instance::port).findFirst();
  }

  public List<Stored> copies(String name) {
    return Stream.ofNullable(documents.get(Holding.FOLDER + "/" + name))
        .flatMap(text -> Json.read(text, Document.class).value().copies().stream())
        .map(kept -> new Stored(kept.id(), kept.state(), writesOf(new Copy(name, kept.id()))))
        .toList();
  }

  public List<Stored> copies(String name, Kept.State state) {
    return copies(name).stream().filter(it -> it.state() == state).toList();
  }

  /** The writes in each copy that was set aside. */
  public List<List<String>> setAside(String name) {
    return copies(name, Kept.State.ASIDE).stream().map(Stored::data).toList();
  }

  /** An unhealthy instance runs, but passes no check and acknowledges no write. */
  public void setHealthy(String name, boolean healthy) {
    workloads.setHealthy(name, healthy);
    workloads.setDeaf(name, !healthy);
  }

  /** On a full disk every restore fails. The agent's own records still fit. */
  public void setDiskFull(boolean full) {
    diskFull = full;
  }

  /** While this is on, a restore gets half-way and waits. */
  public void stallRestores(boolean stall) {
    stalled = stall;
  }

  /** How long it takes to send or fetch each write that the other side lacks. */
  public void setTimePerWrite(Duration time) {
    perWrite = time;
  }

  /** Puts a device file in the live copy, or takes it away. */
  public void setDeviceFile(String name, boolean there) {
    volume(new Copy(name, copies(name, Kept.State.LIVE).get(0).id())).hasDevice = there;
  }

  /** Called as a workload starts. */
  void checkStart(String name) {
    workloads
        .running(name)
        .filter(it -> !it.directory().isEmpty())
        .ifPresent(
            it -> {
              MemoryVolume volume = volumes.get(it.directory());
              Violation.unless(
                  volume != null && !volume.torn, () -> name + " was started on torn or no data");
            });
  }

  Map<String, Image> save() {
    Map<String, Image> images = new TreeMap<>();
    volumes.forEach((path, it) -> images.put(path, new Image(List.copyOf(it.writes), it.torn)));
    return images;
  }

  void load(Map<String, Image> images) {
    images.forEach(
        (path, image) -> {
          MemoryVolume volume = new MemoryVolume();
          volume.writes.addAll(image.writes());
          volume.torn = image.torn();
          volumes.put(path, volume);
        });
  }

  Volumes port(Life life) {
    return new Port(life);
  }

  private List<String> writesOf(Copy copy) {
    return Optional.ofNullable(volumes.get(pathOf(copy)))
        .map(it -> List.copyOf(it.writes))
        .orElse(List.of());
  }

  private MemoryVolume volume(Copy copy) {
    return Optional.ofNullable(volumes.get(pathOf(copy)))
        .orElseThrow(() -> new TransferException(TransferException.Kind.DISK, "no such directory"));
  }

  private Optional<MemoryWorkloads.Instance> userOf(Copy copy) {
    return workloads.all().stream().filter(it -> it.directory().equals(pathOf(copy))).findFirst();
  }

  private void checkUnused(Copy copy) {
    Violation.unless(
        userOf(copy).isEmpty(), () -> pathOf(copy) + " was changed under its workload");
  }

  private static String pathOf(Copy copy) {
    return SimulatedBox.HOME + "/copies/" + copy.instance() + "/" + copy.id() + "/data";
  }

  private final class Port implements Volumes {
    private final Life life;

    Port(Life life) {
      this.life = life;
    }

    @Override
    public String path(Copy copy) {
      return pathOf(copy);
    }

    @Override
    public boolean exists(Copy copy) {
      return life.call("look for data", false, () -> volumes.containsKey(pathOf(copy)));
    }

    @Override
    public void create(Copy copy) {
      life.change(
          "make " + pathOf(copy), () -> volumes.putIfAbsent(pathOf(copy), new MemoryVolume()));
    }

    /** A simulated directory has no mode. */
    @Override
    public void openToAnyUser(Copy copy) {}

    @Override
    public void delete(Copy copy) {
      life.change(
          "delete " + pathOf(copy),
          () -> {
            checkUnused(copy);
            volumes.remove(pathOf(copy));
          });
    }

    @Override
    public Captured capture(
        Copy copy,
        String upload,
        @Nullable String base,
        Mode mode,
        UrlSource urls,
        Watcher watcher) {
      if (volume(copy).hasDevice) {
        throw new TransferException(
            TransferException.Kind.UNSUPPORTED_FILE,
            "\"null\" is a device file, which cannot be copied");
      }
      List<String> writes =
          mode instanceof Mode.Frozen hooks ? frozen(copy, hooks) : read(copy, mode);
      boolean torn = mode instanceof Mode.Live || volume(copy).torn;
      return new MemoryTransfer(life, blobs, urls, watcher, perWrite)
          .send(writes, torn, upload, base);
    }

    @Override
    public Restored restore(Copy copy, String manifest, UrlSource urls, Watcher watcher) {
      checkUnused(copy);
      if (diskFull) {
        throw new TransferException(
            TransferException.Kind.DISK_FULL, "cannot copy the data: no space left on device");
      }
      return new MemoryTransfer(life, blobs, urls, watcher, perWrite)
          .fetch(manifest, volume(copy), () -> stalled);
    }

    /** There is no {@code finally} here, since an agent that is killed thaws nothing. */
    private List<String> frozen(Copy copy, Mode.Frozen hooks) {
      List<String> writes;
      try {
        hooks.freeze().run();
        writes = read(copy, hooks);
      } catch (RuntimeException e) {
        hooks.thaw().run();
        throw e;
      }
      hooks.thaw().run();
      return writes;
    }

    private List<String> read(Copy copy, Mode mode) {
      List<String> writes = life.call("read data", true, () -> writesOf(copy));
      if (!(mode instanceof Mode.Live) && userOf(copy).filter(it -> !it.isFrozen()).isPresent()) {
        throw new TransferException(
            TransferException.Kind.CHANGED, "something is still writing to the data directory");
      }
      return writes;
    }
  }
}
