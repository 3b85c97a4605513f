package dev.baton.agent.linux;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.baton.shared.Lists;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A live process, as {@code /proc} shows it. With the boot's id, pid and start name it for good.
 */
record Proc(long pid, long parent, long session, long start) {
  private static final Path ROOT = Path.of("/proc");

  /** Empty if there is none, or only a zombie. */
  static Optional<Proc> of(long pid) throws IOException {
    return read(pid, "stat")
        .filter(stat -> stat.contains(")"))
        // The name before the bracket may hold anything.
        .map(stat -> stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1))
        // A first thread that has ended shows as a zombie while the others run.
        .filter(field -> !Set.of("Z", "X").contains(field[0]) || Long.parseLong(field[17]) > 1)
        .map(
            field ->
                new Proc(
                    pid,
                    Long.parseLong(field[1]),
                    Long.parseLong(field[3]),
                    Long.parseLong(field[19])));
  }

  /** All but the agent itself and those hidden from it. */
  static List<Proc> all() throws IOException {
    List<Proc> all = new ArrayList<>();
    for (Path entry : list(ROOT)) {
      String name = entry.getFileName().toString();
      if (Character.isDigit(name.charAt(0)) && Files.isReadable(entry.resolve("stat"))) {
        of(Long.parseLong(name)).ifPresent(all::add);
      }
    }
    return Lists.without(all, it -> it.pid == ProcessHandle.current().pid());
  }

  /** Those, and all that descend from them. */
  static Set<Proc> withDescendants(Collection<Proc> roots, List<Proc> all) {
    Set<Proc> family = new HashSet<>(roots);
    boolean grew = !family.isEmpty();
    while (grew) {
      Set<Long> pids = family.stream().map(Proc::pid).collect(Collectors.toSet());
      grew = family.addAll(all.stream().filter(it -> pids.contains(it.parent)).toList());
    }
    return family;
  }

  /** Whether it is this very process still, whoever its parent is now. */
  boolean isAlive() throws IOException {
    return of(pid).filter(now -> now.start == start).isPresent();
  }

  /** False for a process of another user, whose environment is closed to the agent. */
  boolean hasVariable(String name, String value) {
    try {
      return ("\0" + read(pid, "environ").orElse("")).contains("\0" + name + "=" + value + "\0");
    } catch (IOException e) {
      return false;
    }
  }

  /** What it has open, such as {@code socket:[INODE]}. */
  Set<String> openFiles() throws IOException {
    try {
      return list(ROOT.resolve(pid + "/fd")).stream()
          .flatMap(link -> target(link).stream())
          .collect(Collectors.toSet());
    } catch (NoSuchFileException | AccessDeniedException e) {
      return Set.of();
    }
  }

  void signal(boolean force) throws IOException {
    Optional<ProcessHandle> handle = ProcessHandle.of(pid);
    if (handle.isPresent() && isAlive()) {
      if (force) {
        handle.get().destroyForcibly();
      } else {
        handle.get().destroy();
      }
    }
  }

  private static Optional<String> target(Path link) {
    try {
      return Optional.of(Files.readSymbolicLink(link).toString());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static Optional<String> read(long pid, String file) throws IOException {
    try {
      return Optional.of(Files.readString(ROOT.resolve(pid + "/" + file), ISO_8859_1));
    } catch (IOException e) {
      if (e instanceof NoSuchFileException || Files.notExists(ROOT.resolve(String.valueOf(pid)))) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static List<Path> list(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.toList();
    }
  }
}
