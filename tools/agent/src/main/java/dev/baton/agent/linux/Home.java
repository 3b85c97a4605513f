package dev.baton.agent.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.agent.port.Disk;
import dev.baton.agent.store.Shelf;
import dev.baton.shared.Refusal;
import dev.baton.shared.io.Durable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The agent's directory: private, and held by one agent at a time. */
final class Home implements Disk, AutoCloseable {
  private static final String LOCK = "agent.lock";
  private static final String SUFFIX = ".json";
  private static final String UNFINISHED = ".tmp";

  private final Path root;
  private final FileChannel lock;
  private final Reserve reserve;

  private Home(Path root, FileChannel lock) {
    this.root = root;
    this.lock = lock;
    this.reserve = new Reserve(root.resolve("reserve"));
  }

  static Home open(Path dir) {
    return Io.get(
        "use " + dir,
        () -> {
          if (!Files.isDirectory(dir)) {
            Files.createDirectories(dir);
          }
          Path root = dir.toRealPath();
          refuseIfInUseForSomethingElse(root);
          makePrivate(root);
          FileChannel lock =
              FileChannel.open(
                  root.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          if (!tryLock(lock)) {
            lock.close();
            throw Refusal.conflict("agent_running", "another agent is running in " + root);
          }
          Files.setPosixFilePermissions(
              root.resolve(LOCK), PosixFilePermissions.fromString("rw-------"));
          Io.write(lock, "{\"format\":" + Shelf.FORMAT + "}\n");
          Durable.sync(root);
          return new Home(root, lock);
        });
  }

  Path root() {
    return root;
  }

  /** A folder of this directory, made if need be. */
  Path folder(String name) throws IOException {
    Path folder = root.resolve(name);
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
      makePrivate(folder);
      Durable.sync(root);
    }
    return folder;
  }

  @Override
  public Map<String, String> read(String folder) {
    return Io.get(
        "read " + root.resolve(folder),
        () -> {
          Map<String, String> documents = new HashMap<>();
          try (DirectoryStream<Path> files = Files.newDirectoryStream(folder(folder))) {
            for (Path file : files) {
              String name = file.getFileName().toString();
              if (name.endsWith(UNFINISHED)) {
                Files.delete(file);
              } else if (name.endsWith(SUFFIX)) {
                String text = new String(Files.readAllBytes(file), UTF_8);
                documents.put(name.substring(0, name.length() - SUFFIX.length()), text);
              }
            }
          }
          return documents;
        });
  }

  @Override
  public void write(String folder, String name, String text) {
    Io.run(
        "write to " + root.resolve(folder),
        () -> reserve.backing(() -> replace(folder, name, text)));
  }

  @Override
  public void delete(String folder, String name) {
    Io.run(
        "delete from " + root.resolve(folder),
        () -> {
          if (Files.deleteIfExists(file(folder, name))) {
            Durable.sync(folder(folder));
          }
        });
  }

  @Override
  public void close() {
    Io.run("unlock " + root, lock::close);
  }

  private void replace(String folder, String name, String text) throws IOException {
    Path file = file(folder, name);
    Path unfinished = file.resolveSibling(name + UNFINISHED);
    Files.deleteIfExists(unfinished);
    Io.createPrivate(unfinished, text);
    Durable.rename(unfinished, file);
  }

  private Path file(String folder, String name) throws IOException {
    if (name.contains("/")) {
      throw new IOException("a name holds a slash");
    }
    return folder(folder).resolve(name + SUFFIX);
  }

  /** Making a shared directory private would lock its users out. */
  private static void refuseIfInUseForSomethingElse(Path root) throws IOException {
    try (Stream<Path> files = Files.list(root)) {
      if (files.anyMatch(file -> !file.endsWith("lost+found"))
          && !Files.exists(root.resolve(LOCK))) {
        throw Refusal.invalid(
            "invalid_directory",
            root + " holds other files; give the agent a new or empty directory");
      }
    }
  }

  private static void makePrivate(Path directory) throws IOException {
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }
}
