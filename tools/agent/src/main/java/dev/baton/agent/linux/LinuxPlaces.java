package dev.baton.agent.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.baton.agent.port.Places;
import dev.baton.agent.port.Places.Seen;
import dev.baton.bundle.contract.model.Spec;
import dev.baton.shared.io.Durable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The real file system. */
final class LinuxPlaces implements Places {
  private static final int DIRECTORY_MODE = 0755;
  private static final int TYPE_BITS = 0170000;

  private final Commands commands;

  LinuxPlaces(Commands commands) {
    this.commands = commands;
  }

  @Override
  public Seen look(String path) {
    return Io.get("look at its path", () -> see(real(Path.of(path))));
  }

  @Override
  public boolean holds(String path, String content) {
    byte[] wanted = content.getBytes(UTF_8);
    return Io.get(
        "read it",
        () -> {
          try (InputStream in = Files.newInputStream(Path.of(path), NOFOLLOW_LINKS)) {
            return Arrays.equals(in.readNBytes(wanted.length + 1), wanted);
          }
        });
  }

  @Override
  public Seen stage(String uid, Spec spec) {
    return Io.get(
        "create it",
        () -> {
          Path declared = Path.of(spec.place().orElseThrow());
          makeParents(parent(declared));
          Path target = real(declared);
          Path staged = staged(uid, target);
          Files.deleteIfExists(staged);
          if (spec instanceof Spec.File file) {
            try (FileChannel channel = Io.openPrivate(staged)) {
              Io.write(channel, file.content());
              Marks.write(staged, uid);
              chmod(staged, file.mode());
              channel.force(true);
            }
          } else {
            Files.createDirectory(staged);
            Marks.write(staged, uid);
            chmod(
                staged, Objects.requireNonNullElse(((Spec.Directory) spec).mode(), DIRECTORY_MODE));
            Durable.sync(staged);
          }
          Seen seen = see(staged);
          return new Seen(seen.type(), target.toString(), seen.identity(), seen.mode());
        });
  }

  @Override
  public void publish(String uid, String path, boolean replace) {
    Io.run(
        "put it in place",
        () -> {
          Path target = Path.of(path);
          if (replace) {
            Durable.rename(staged(uid, target), target);
          } else {
            Files.move(staged(uid, target), target);
            Durable.syncName(target);
          }
        });
  }

  @Override
  public void unstage(String uid, String path) {
    Io.run(
        "remove its unfinished copy",
        () -> {
          Path staged = staged(uid, Path.of(path));
          if (Files.exists(staged, NOFOLLOW_LINKS)) {
            Files.delete(staged);
          }
        });
  }

  @Override
  public Seen mark(String uid, String path) {
    return Io.get(
        "mark it",
        () -> {
          Path target = real(Path.of(path));
          Marks.write(target, uid);
          Durable.sync(target);
          return see(target);
        });
  }

  @Override
  public void unmark(String path) {
    Io.run("unmark it", () -> Marks.erase(Path.of(path)));
  }

  @Override
  public void setMode(String path, int mode) {
    Io.run("set its mode", () -> chmod(Path.of(path), mode));
  }

  @Override
  public void remove(Seen seen) {
    Io.run(
        "remove it",
        () -> {
          Path target = Path.of(seen.real());
          Object key =
              Files.readAttributes(target, BasicFileAttributes.class, NOFOLLOW_LINKS).fileKey();
          if (!see(real(target)).equals(seen)) {
            throw new IOException("it has just changed");
          }
          TreeRemoval.remove(target, key);
        });
  }

  private Seen see(Path real) throws IOException {
    Map<String, Object> stat;
    try {
      stat = Files.readAttributes(real, "unix:mode,dev,ino", NOFOLLOW_LINKS);
    } catch (FileSystemException e) {
      if (isAbsence(e, real)) {
        return new Seen(Places.Type.NOTHING, real.toString(), "", 0);
      }
      throw e;
    }
    int mode = (Integer) requireNonNull(stat.get("mode"));
    Places.Type type =
        switch (mode & TYPE_BITS) {
          case 0100000 -> Places.Type.FILE;
          case 0040000 -> Places.Type.DIRECTORY;
          case 0120000 -> Places.Type.LINK;
          default -> Places.Type.OTHER;
        };
    String identity =
        type == Places.Type.FILE || type == Places.Type.DIRECTORY ? identity(real, type, stat) : "";
    return new Seen(type, real.toString(), identity, mode & ~TYPE_BITS);
  }

  /**
   * An inode's number is reused at once, so it never counts alone. With a mark the device is left
   * out, since its number may change at a reboot. On a file system with neither marks nor times of
   * birth, a new directory that reuses the inode would pass for ours.
   */
  private String identity(Path real, Places.Type type, Map<String, Object> stat)
      throws IOException {
    Optional<String> mark = Marks.read(real);
    if (mark.isPresent()) {
      return "mark " + mark.get() + " inode " + stat.get("ino");
    }
    String identity = "device " + stat.get("dev") + " inode " + stat.get("ino");
    if (type == Places.Type.FILE) {
      return identity + " modified " + Files.getLastModifiedTime(real, NOFOLLOW_LINKS);
    }
    // Java 17 cannot read a time of birth on Linux.
    List<String> birth = List.of("stat", "-c", "%.9W", "--", real.toString());
    return identity + " born " + commands.output(birth, Duration.ofSeconds(10)).strip();
  }

  /** Resolves the links among the parents that exist. */
  private static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    if (parent == null) {
      return path;
    }
    try {
      return parent.toRealPath().resolve(path.getFileName());
    } catch (FileSystemException e) {
      if (isAbsence(e, parent)) {
        return real(parent).resolve(path.getFileName());
      }
      throw e;
    }
  }

  private static boolean isAbsence(FileSystemException e, Path path) {
    if (e instanceof NoSuchFileException) {
      return true;
    }
    return Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
        .anyMatch(Files::isRegularFile);
  }

  private static void makeParents(Path directory) throws IOException {
    if (Files.isDirectory(directory)) {
      return;
    }
    makeParents(parent(directory));
    try {
      Files.createDirectory(directory);
      chmod(directory, DIRECTORY_MODE);
      Durable.syncName(directory);
    } catch (FileAlreadyExistsException e) {
      if (!Files.isDirectory(directory)) {
        throw new IOException("one of its parents is not a directory", e);
      }
    }
  }

  private static void chmod(Path path, int mode) throws IOException {
    Files.setAttribute(path, "unix:mode", mode, NOFOLLOW_LINKS);
  }

  private static Path staged(String uid, Path target) {
    return target.resolveSibling(".baton-" + uid);
  }

  private static Path parent(Path path) {
    return Objects.requireNonNullElse(path.getParent(), path);
  }
}
