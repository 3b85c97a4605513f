package dev.baton.agent.transfer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What {@code /proc} says of the whole machine: its boot, its mounts and its open files. */
public final class Kernel {
  private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3})");
  private static final Pattern SHARED = Pattern.compile("\\S+ ...s \\S+ \\S+ (\\d+)");

  private Kernel() {}

  public static String bootId() throws IOException {
    return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
  }

  static boolean isRoot() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status"), ISO_8859_1).stream()
        .anyMatch(line -> line.matches("Uid:\t\\d+\t0\t.*"));
  }

  /** Whether something is mounted on a real path or below it. */
  public static boolean holdsMount(Path target) throws IOException {
    return holdsMount(target, mountTable());
  }

  static boolean holdsMount(Path target, List<String> mountTable) {
    String inside = RawPaths.bytes(target) + "/";
    return mountTable.stream().anyMatch(line -> (mountPoint(line) + "/").startsWith(inside));
  }

  static void refuseMounts(Path root) throws IOException {
    refuseMounts(root, mountTable());
  }

  static void refuseMounts(Path root, List<String> mountTable) {
    String inside = RawPaths.bytes(root) + "/";
    for (String line : mountTable) {
      String point = mountPoint(line);
      if (point.startsWith(inside)) {
        throw new TransferException(
            TransferException.Kind.UNSUPPORTED_FILE,
            RawPaths.show(point.substring(inside.length()))
                + " in the data directory is a mount, which cannot be copied");
      }
    }
  }

  /**
   * In memory, a page that is first read through a mapping can then be written with no new time.
   */
  static boolean stampsMappedWrites(Path directory) throws IOException {
    return !Set.of("tmpfs", "ramfs", "hugetlbfs").contains(Files.getFileStore(directory).type());
  }

  /** The inodes that some process has mapped shared, and can thus change without a new time. */
  static Set<Long> mappedInodes() throws IOException {
    Set<Long> inodes = new HashSet<>();
    try (DirectoryStream<Path> processes = Files.newDirectoryStream(Path.of("/proc"), "[0-9]*")) {
      for (Path process : processes) {
        inodes.addAll(mappedBy(process));
      }
    }
    return inodes;
  }

  /** The last names of the files that some process has open for writing. */
  static Set<String> namesOpenForWriting() throws IOException {
    Set<String> names = new HashSet<>();
    try (DirectoryStream<Path> processes = Files.newDirectoryStream(Path.of("/proc"), "[0-9]*")) {
      for (Path process : processes) {
        try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
          descriptors.forEach(descriptor -> addIfWritten(descriptor, names));
        } catch (IOException | UncheckedIOException e) {
          // It has ended, or belongs to another user.
        }
      }
    }
    return names;
  }

  /** It shows bind mounts too, which a comparison of devices would miss. */
  private static List<String> mountTable() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/mountinfo"), ISO_8859_1);
  }

  private static String mountPoint(String line) {
    return ESCAPE
        .matcher(line.split(" ", -1)[4])
        .replaceAll(
            it -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(it.group(1), 8))));
  }

  /** A descriptor's link has the mode in which it was opened. */
  private static void addIfWritten(Path descriptor, Set<String> names) {
    try {
      String target = Files.readSymbolicLink(descriptor).toString();
      if (target.startsWith("/") && (Stat.of(descriptor).mode() & 0200) != 0) {
        names.add(target.substring(target.lastIndexOf('/') + 1));
      }
    } catch (IOException e) {
      // It has been closed.
    }
  }

  private static List<Long> mappedBy(Path process) {
    try (Stream<String> lines = Files.lines(process.resolve("maps"), ISO_8859_1)) {
      return lines
          .map(SHARED::matcher)
          .filter(Matcher::lookingAt)
          .map(it -> Long.parseUnsignedLong(it.group(1)))
          .toList();
    } catch (IOException | UncheckedIOException e) {
      // It has ended, or belongs to another user.
      return List.of();
    }
  }
}
