package dev.baton.shared.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Changes to files that survive a kill or a power cut. */
public final class Durable {
  private Durable() {}

  /** Puts a file's content, or a directory's entries, on disk. */
  public static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }

  /** Puts the name of a file that has been made, renamed or deleted on disk. */
  public static void syncName(Path file) throws IOException {
    // Only there can a directory be opened.
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      sync(folderOf(file));
    }
  }

  /** Renames in one step, over whatever is there. The content must be on disk already. */
  public static void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    syncName(to);
  }

  /**
   * Leaves the old text or the new, in a file that only its owner can read. A kill may also leave a
   * hidden file that ends in {@code .draft}.
   */
  public static void replacePrivate(Path file, String text) throws IOException {
    // A temporary file is born with mode 0600.
    Path draft = Files.createTempFile(folderOf(file), ".", ".draft");
    try {
      Files.writeString(draft, text);
      sync(draft);
      rename(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Creates what is missing of a directory and its parents, open only to their owner. */
  public static void createPrivateDirectories(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      createPrivateDirectories(folderOf(directory));
      Files.createDirectory(
          directory,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      syncName(directory);
    }
  }

  private static Path folderOf(Path file) {
    return file.toAbsolutePath().resolveSibling("");
  }
}
