package dev.baton.agent.transfer;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.io.Durable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/**
 * Captures and restores one data directory. Either may be killed at any instant and run again.
 * Failures are {@link TransferException}s; what the store, a hook or the watcher throws passes
 * through. No thread is still using the directory once a call has ended.
 */
public final class Transfer {
  private final BlobStore store;
  private final Path directory;
  private final Path state;
  private final Host host;

  /**
   * Touches nothing yet.
   *
   * @param state a private directory for this one's caches, outside it. Losing it costs only time.
   */
  public Transfer(BlobStore store, Path directory, Path state) {
    this(store, directory, state, Host.REAL);
  }

  Transfer(BlobStore store, Path directory, Path state, Host host) {
    this.store = store;
    this.directory = directory.toAbsolutePath().normalize();
    this.state = state.toAbsolutePath().normalize();
    this.host = host;
    if (this.state.startsWith(this.directory) || this.directory.startsWith(this.state)) {
      throw new IllegalArgumentException("the state directory must be apart from the data");
    }
  }

  /**
   * Stores a snapshot of the directory.
   *
   * @param upload the only prefix written. Given again, it resumes: what was sent under it must
   *     still be in the store.
   * @param base a manifest whose blobs may be reused, and which the caller keeps from collection
   */
  public Captured capture(String upload, @Nullable String base, Mode mode, Watcher watcher) {
    if (!BlobNames.isUpload(upload)) {
      throw new IllegalArgumentException(
          "an upload's id is 1 to 128 lower-case letters, digits and hyphens");
    }
    return run(watcher, false, job -> new Capture(job, upload).run(base, mode));
  }

  /**
   * Makes the directory, which nothing else may be using, exactly that snapshot, and durable. It
   * works in place: after a failure the directory is part old and part new.
   */
  public Restored restore(String manifest, Watcher watcher) {
    return run(watcher, true, job -> new Restore(job).run(manifest));
  }

  private interface Body<T> {
    T run(Job job) throws IOException;
  }

  private <T> T run(Watcher watcher, boolean create, Body<T> body) {
    try {
      Files.createDirectories(state);
      Files.setPosixFilePermissions(state, PosixFilePermissions.fromString("rwx------"));
      try (FileChannel lock =
          FileChannel.open(
              state.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        if (lock.tryLock() == null) {
          throw new OverlappingFileLockException();
        }
        if (create) {
          Durable.createPrivateDirectories(directory);
        }
        Path root = directory.toRealPath();
        Kernel.refuseMounts(root);
        try (Job job = new Job(store, root, state, host, watcher)) {
          return body.run(job);
        }
      }
    } catch (OverlappingFileLockException e) {
      throw new TransferException(
          TransferException.Kind.BUSY, "another transfer of this directory is running");
    } catch (IOException e) {
      throw TransferException.of(e);
    } catch (UncheckedIOException | DirectoryIteratorException e) {
      throw TransferException.of((IOException) requireNonNull(e.getCause()));
    }
  }
}
