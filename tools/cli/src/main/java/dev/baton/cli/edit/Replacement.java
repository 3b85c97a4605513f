package dev.baton.cli.edit;

import dev.baton.shared.Hashes;
import dev.baton.shared.io.Durable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * A file's next content, written beside it and then renamed over it. Its name depends only on the
 * file's, so the next edit clears up after one that was killed; the caller holds the file's lock.
 */
final class Replacement implements AutoCloseable {
  private final Path target;
  private final Path draft;
  private boolean committed;

  Replacement(Path target) {
    this.target = target;
    this.draft = draftOf(target);
  }

  static Path draftOf(Path target) {
    String name = Hashes.sha256(String.valueOf(target.getFileName())).substring(0, 16);
    return target.resolveSibling(".baton-" + name + ".tmp");
  }

  /** Root may write anything, but a file with no write bit is meant to stay as it is. */
  static boolean isAllowed(Path target) throws IOException {
    return Files.isWritable(target)
        && Files.isWritable(target.resolveSibling(""))
        && (!isPosix(target)
            || PosixFilePermissions.toString(Files.getPosixFilePermissions(target)).contains("w"));
  }

  void write(byte[] content) throws IOException {
    Files.deleteIfExists(draft);
    FileAttribute<?>[] hidden =
        isPosix(target)
            ? new FileAttribute<?>[] {
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
            }
            : new FileAttribute<?>[0];
    try (FileChannel out =
        FileChannel.open(
            draft, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), hidden)) {
      ByteBuffer rest = ByteBuffer.wrap(content);
      while (rest.hasRemaining()) {
        out.write(rest);
      }
      if (isPosix(target)) {
        copyAttributes();
      }
      out.force(true);
    }
  }

  void commit() throws IOException {
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    committed = true;
    try {
      Durable.syncName(target);
    } catch (IOException e) {
      throw new IOException("it has been replaced, but may not be on disk: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    if (!committed) {
      Files.deleteIfExists(draft);
    }
  }

  private void copyAttributes() throws IOException {
    PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
    PosixFileAttributeView view =
        Files.getFileAttributeView(draft, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (FileSystemException notPermitted) {
      // Only root can give a file away. It then belongs to the user who edited it.
    }
    view.setPermissions(old.permissions());
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
