package dev.baton.agent.linux;

import dev.baton.agent.port.Volumes;
import dev.baton.agent.transfer.Captured;
import dev.baton.agent.transfer.HttpBlobStore;
import dev.baton.agent.transfer.Mode;
import dev.baton.agent.transfer.Restored;
import dev.baton.agent.transfer.Transfer;
import dev.baton.agent.transfer.UrlSource;
import dev.baton.agent.transfer.Watcher;
import dev.baton.move.contract.task.Copy;
import dev.baton.shared.io.Durable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Each copy is {@code copies/NAME/ID}, with its data and a cache for transfers side by side. */
final class LinuxVolumes implements Volumes {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final HeapRoom heap = HeapRoom.OF_THIS_JVM;
  private final Path root;

  LinuxVolumes(Home home) {
    this.root = home.root().resolve("copies");
  }

  @Override
  public String path(Copy copy) {
    return data(copy).toString();
  }

  @Override
  public boolean exists(Copy copy) {
    return !Files.notExists(data(copy));
  }

  @Override
  public synchronized void create(Copy copy) {
    Io.run("make " + data(copy), () -> Durable.createPrivateDirectories(data(copy)));
  }

  @Override
  public void openToAnyUser(Copy copy) {
    Io.run(
        "set the mode of " + data(copy),
        () -> {
          Files.setPosixFilePermissions(data(copy), PosixFilePermissions.fromString("rwxrwxrwx"));
          Durable.sync(data(copy));
        });
  }

  @Override
  public void delete(Copy copy) {
    Path folder = folder(copy);
    Io.run(
        "delete " + folder,
        () -> {
          // The data goes by itself, so that it may be as deep as a transfer allows.
          if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
              && Files.exists(data(copy), LinkOption.NOFOLLOW_LINKS)) {
            remove(data(copy));
          }
          if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            remove(folder);
          }
          removeIfEmpty(root.resolve(copy.instance()));
        });
  }

  @Override
  public Captured capture(
      Copy copy, String upload, @Nullable String base, Mode mode, UrlSource urls, Watcher watcher) {
    Captured done = heap.during(() -> transfer(copy, urls).capture(upload, base, mode, watcher));
    if (mode.equals(Mode.LIVE)) {
      heap.clear();
    }
    return done;
  }

  @Override
  public Restored restore(Copy copy, String manifest, UrlSource urls, Watcher watcher) {
    Restored done = heap.during(() -> transfer(copy, urls).restore(manifest, watcher));
    if (!done.consistent()) {
      heap.clear();
    }
    return done;
  }

  private Transfer transfer(Copy copy, UrlSource urls) {
    return new Transfer(
        new HttpBlobStore(urls, PATIENCE), data(copy), folder(copy).resolve("cache"));
  }

  private Path folder(Copy copy) {
    return root.resolve(copy.instance()).resolve(copy.id());
  }

  private Path data(Copy copy) {
    return folder(copy).resolve("data");
  }

  private static void remove(Path folder) throws IOException {
    Object key =
        Files.readAttributes(folder, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
            .fileKey();
    try {
      TreeRemoval.remove(folder, key);
    } catch (AccessDeniedException e) {
      openUp(folder);
      TreeRemoval.remove(folder, key);
    }
  }

  /** Only root can empty a directory whose mode forbids it. Nothing else is using this tree. */
  private static void openUp(Path path) throws IOException {
    if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    if (!Files.isWritable(path) || !Files.isReadable(path) || !Files.isExecutable(path)) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    }
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
      for (Path entry : entries) {
        openUp(entry);
      }
    }
  }

  private synchronized void removeIfEmpty(Path directory) throws IOException {
    try {
      if (Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)) {
        Files.delete(directory);
      }
    } catch (DirectoryNotEmptyException e) {
      // The name has other copies.
    }
  }
}
