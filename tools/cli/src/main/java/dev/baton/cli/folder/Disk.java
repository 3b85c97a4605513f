package dev.baton.cli.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.baton.cli.output.Failure;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Small things that are done to files. */
public final class Disk {
  private Disk() {}

  /** Whether there is anything of that name, even a link to nothing. */
  static boolean has(Path path) {
    return Files.exists(path, NOFOLLOW_LINKS);
  }

  static String name(Path path) {
    return String.valueOf(path.getFileName());
  }

  static List<Path> list(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.sorted(Comparator.comparing(Disk::name)).toList();
    }
  }

  /** The real path of a folder that an option names. */
  public static Path folder(Path given, String option) throws IOException {
    if (!Files.isDirectory(given)) {
      throw Failure.usage(
          "unreadable_file", option + " must name a folder, and " + given + " is none");
    }
    return given.toRealPath();
  }

  /** Java's own message for the commonest errors is only the file's name. */
  public static String explain(IOException e) {
    if (e instanceof NoSuchFileException) {
      return e.getMessage() + ": no such file";
    }
    if (e instanceof FileAlreadyExistsException) {
      return e.getMessage() + ": a file is in the way";
    }
    return e.getMessage() + (e instanceof AccessDeniedException ? ": permission denied" : "");
  }
}
