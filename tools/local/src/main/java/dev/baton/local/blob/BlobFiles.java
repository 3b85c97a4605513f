package dev.baton.local.blob;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.blob.BlobKeys;
import dev.baton.shared.io.Durable;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where blobs lie: a directory for each segment of a key but the last. A file's name ends in an
 * underscore, so that {@code a} and {@code a/b} can both be keys. One process uses them.
 */
final class BlobFiles {
  private static final String SUFFIX = "_";

  private final Path top;
  private final Path drafts;

  /** Removes what uploads left when an earlier process was killed. */
  BlobFiles(Path directory) throws IOException {
    top = Files.createDirectories(directory.toAbsolutePath().resolve("keys-1"));
    drafts = Files.createDirectories(directory.resolve("drafts"));
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
    Durable.sync(directory);
    Durable.sync(directory.resolve(".."));
    try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(drafts)) {
      for (Path draft : leftovers) {
        Files.delete(draft);
      }
    }
  }

  Path file(String key) {
    return top.resolve(BlobKeys.check(key) + SUFFIX);
  }

  Path newDraft() throws IOException {
    return Files.createTempFile(drafts, "", "");
  }

  /** Durably makes a draft the key's blob. */
  void commit(Path draft, String key) throws IOException {
    Path file = file(key);
    Path parent = requireNonNull(file.getParent());
    Durable.sync(draft);
    synchronized (this) {
      Durable.createPrivateDirectories(parent);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
    Durable.sync(parent);
  }

  synchronized void delete(String key) throws IOException {
    Path path = file(key);
    try {
      for (; !path.equals(top); path = requireNonNull(path.getParent())) {
        Files.deleteIfExists(path);
      }
    } catch (DirectoryNotEmptyException e) {
      // Other keys share the rest of the path.
    }
  }

  /** The first keys that have the prefix and come after {@code after}. */
  List<String> keys(String prefix, String after, int most) throws IOException {
    List<String> found = new ArrayList<>();
    collect(prefix.substring(0, prefix.lastIndexOf('/') + 1), prefix, after, most, found);
    return found;
  }

  private void collect(String folder, String prefix, String after, int most, List<String> found)
      throws IOException {
    for (String name : names(folder)) {
      String key = folder + name;
      if (found.size() == most) {
        return;
      } else if (!key.startsWith(prefix)) {
        continue;
      }
      boolean later = key.compareTo(after) > 0;
      if (name.endsWith("/") && (later || after.startsWith(key))) {
        collect(key, prefix, after, most, found);
      } else if (later) {
        found.add(key);
      }
    }
  }

  /** Sorted as keys are, a directory's name having its slash. */
  private List<String> names(String folder) throws IOException {
    try (Stream<Path> children = Files.list(top.resolve(folder))) {
      return children
          .map(child -> child.getFileName().toString())
          .filter(
              name ->
                  BlobKeys.isKey(
                      name.endsWith(SUFFIX) ? name.substring(0, name.length() - 1) : name))
          .map(name -> name.endsWith(SUFFIX) ? name.substring(0, name.length() - 1) : name + "/")
          .sorted()
          .toList();
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }
}
