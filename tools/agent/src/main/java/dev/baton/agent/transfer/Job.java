package dev.baton.agent.transfer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;

/** One capture or restore: its places, its threads, and the checks made whenever it waits. */
final class Job implements AutoCloseable {
  static final int CONNECTIONS = 6;
  private static final int POLL_MILLIS = 10;

  final BlobStore store;
  final Path root;
  final Path state;
  final Host host;
  final Watcher watcher;
  final ExecutorService processors = pool(Math.min(4, Runtime.getRuntime().availableProcessors()));
  final ExecutorService network = pool(CONNECTIONS);
  final ExecutorService disks = pool(16);
  private final Thread owner = Thread.currentThread();
  private Runnable alsoCheck = () -> {};

  Job(BlobStore store, Path root, Path state, Host host, Watcher watcher) {
    this.store = store;
    this.root = root;
    this.state = state;
    this.host = host;
    this.watcher = watcher;
  }

  private static ExecutorService pool(int threads) {
    return Executors.newFixedThreadPool(threads, Job::daemon);
  }

  static Thread daemon(Runnable body) {
    Thread thread = new Thread(body, "transfer");
    thread.setDaemon(true);
    return thread;
  }

  long nanoTime() {
    return host.nanoTime().getAsLong();
  }

  /** Replaces what {@link #check} does besides looking for a cancellation. */
  void alsoCheck(Runnable check) {
    alsoCheck = check;
  }

  void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw TransferException.cancelled();
    }
    if (Thread.currentThread().equals(owner)) {
      if (watcher.cancelled()) {
        throw TransferException.cancelled();
      }
      alsoCheck.run();
    }
  }

  <T> T await(Future<T> future) {
    while (true) {
      try {
        return future.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        check();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw TransferException.cancelled();
      } catch (ExecutionException e) {
        if (e.getCause() instanceof IOException failure) {
          throw TransferException.of(failure);
        } else if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw e.getCause() instanceof RuntimeException failure
            ? failure
            : new IllegalStateException(e);
      }
    }
  }

  /** Waits for the oldest tasks until at most so many are left. */
  void drain(Deque<Future<?>> tasks, int most) {
    while (tasks.size() > most) {
      await(tasks.remove());
      check();
    }
  }

  /** Waits out the clock tick of a change. One far ahead is from before the date was set back. */
  void settle(long moment) {
    long wait;
    while ((wait = moment - host.wallNanos()) > 0 && wait < TimeUnit.SECONDS.toNanos(3)) {
      LockSupport.parkNanos(Math.min(wait, TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS)));
      check();
    }
  }

  byte[] fetch(String name) {
    return store
        .get(name)
        .orElseThrow(
            () ->
                new TransferException(
                    TransferException.Kind.MISSING_BLOCK,
                    "blob " + name + " is missing from the store"));
  }

  /** Like {@link #fetch}, and checks all of it against its name. */
  byte[] fetchWhole(String name) {
    byte[] bytes = fetch(name);
    if (!BlobNames.matches(name, bytes)) {
      throw BlobNames.corrupt(name);
    }
    return bytes;
  }

  /** Refuses to go on unless the bytes fit, with a little to spare. */
  void needRoom(Path directory, long bytes) {
    long free = host.freeBytes().applyAsLong(directory);
    if (bytes > 0 && free < bytes + Limits.BLOB) {
      throw new TransferException(
          TransferException.Kind.DISK_FULL,
          "the disk of %s has %d bytes free, and the copy needs %d"
              .formatted(RawPaths.quote(directory.toString()), free, bytes + Limits.BLOB));
    }
  }

  @Override
  public void close() {
    List<ExecutorService> pools = List.of(processors, network, disks);
    pools.forEach(ExecutorService::shutdownNow);
    boolean interrupted = false;
    for (ExecutorService pool : pools) {
      while (!pool.isTerminated()) {
        try {
          pool.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
