package dev.baton.agent.linux;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.baton.agent.transfer.Kernel;
import dev.baton.shared.io.Durable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;

/** Removes through open directories, so that swapping a name for a link cannot lead it astray. */
final class TreeRemoval {
  private static final int MAX_DEPTH = 200;

  private TreeRemoval() {}

  /** Removes what is at a real path, provided that it still has this file key. */
  static void remove(Path target, Object key) throws IOException {
    Path parent = target.getParent();
    if (parent == null || Kernel.holdsMount(target)) {
      throw new IOException("something is mounted on it or in it");
    }
    try (DirectoryStream<Path> opened = Files.newDirectoryStream(parent)) {
      if (!(opened instanceof SecureDirectoryStream<Path> directory)) {
        throw new IOException("this system cannot remove without following links");
      }
      BasicFileAttributes found = stat(directory, target.getFileName());
      if (!key.equals(found.fileKey())) {
        throw new IOException("it has just changed");
      }
      remove(directory, target.getFileName(), found, 0);
    }
    Durable.sync(parent);
  }

  private static void remove(
      SecureDirectoryStream<Path> parent, Path name, BasicFileAttributes found, int depth)
      throws IOException {
    if (!found.isDirectory()) {
      parent.deleteFile(name);
      return;
    }
    if (depth > MAX_DEPTH) {
      throw new IOException("it is nested more than " + MAX_DEPTH + " deep");
    }
    try (SecureDirectoryStream<Path> directory = parent.newDirectoryStream(name, NOFOLLOW_LINKS)) {
      Object key =
          directory.getFileAttributeView(BasicFileAttributeView.class).readAttributes().fileKey();
      if (!key.equals(found.fileKey())) {
        throw new IOException("it changed while it was being removed");
      }
      for (Path entry : directory) {
        removeIfThere(directory, entry.getFileName(), depth + 1);
      }
    }
    parent.deleteDirectory(name);
  }

  private static void removeIfThere(SecureDirectoryStream<Path> parent, Path name, int depth)
      throws IOException {
    try {
      remove(parent, name, stat(parent, name), depth);
    } catch (NoSuchFileException e) {
      // Someone else removed it first.
    }
  }

  private static BasicFileAttributes stat(SecureDirectoryStream<Path> parent, Path name)
      throws IOException {
    return parent
        .getFileAttributeView(name, BasicFileAttributeView.class, NOFOLLOW_LINKS)
        .readAttributes();
  }
}
