package dev.baton.local.directory;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.Refusal;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.standin.os.Directory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/**
 * A control plane's directory, locked for as long as this is open. The lock proves that every
 * earlier worker has exited, so a restart need not wait for their leases to expire.
 */
public final class DevDirectory implements AutoCloseable {
  private static final String MEMORY = "dev.json";
  private static final String ENV = "env";
  private static final int MAX_READ_BYTES = 16 * 1024;

  private final Path path;
  private final DirectoryLock lock;
  private final SecretStore secrets;

  private DevDirectory(Path path, DirectoryLock lock) {
    this.path = path;
    this.lock = lock;
    this.secrets = new FileSecretStore(path.resolve("secrets"));
  }

  /** Creates the directory if need be, locks it, and removes an earlier start's {@code env}. */
  public static DevDirectory open(Path dir) {
    try {
      if (!Files.isDirectory(dir)) {
        create(dir);
      }
      Path path = dir.toRealPath();
      if (!Files.isWritable(path)) {
        throw unusable(dir, "it is not writable");
      }
      Path env = envIn(path);
      if (Files.exists(env) && !Files.exists(path.resolve(MEMORY)) && !isOurs(env)) {
        throw unusable(dir, "it holds an env that is not Baton's, which would be replaced");
      }
      DirectoryLock lock =
          DirectoryLock.take(path.resolve("dev.lock")).orElseThrow(() -> busy(dir));
      try {
        Files.deleteIfExists(env);
      } catch (IOException e) {
        lock.release();
        throw e;
      }
      return new DevDirectory(path, lock);
    } catch (AccessDeniedException e) {
      throw unusable(dir, "permission to write " + e.getFile() + " is denied");
    } catch (IOException e) {
      throw unusable(dir, String.valueOf(e.getMessage()));
    }
  }

  public static Path envIn(Path dir) {
    return dir.resolve(ENV);
  }

  public static Path standInIn(Path dir) {
    return dir.resolve("stand-in");
  }

  public Path database() {
    return path.resolve("baton.db");
  }

  public Path blobs() {
    return path.resolve("blobs");
  }

  public Path jobs() {
    return path.resolve("jobs");
  }

  public SecretStore secrets() {
    return secrets;
  }

  public Path standIn() {
    return standInIn(path);
  }

  public Path env() {
    return envIn(path);
  }

  /** The same for every holder of this directory's lock, and for no holder of another. */
  public String lockId() {
    return lock.id();
  }

  /** Empty for a directory that no control plane has used. */
  public Optional<Memory> recall() {
    Path file = path.resolve(MEMORY);
    if (Files.notExists(file)) {
      return Optional.empty();
    }
    try {
      JsonNode saved = Json.parse(head(file));
      if (saved.path("format").asInt() > Memory.FORMAT) {
        throw unusable(
            path,
            "a newer Baton wrote it (format %d; this one reads up to %d), so upgrade Baton"
                .formatted(saved.path("format").asInt(), Memory.FORMAT));
      }
      return Optional.of(
          Memory.from(saved).orElseThrow(() -> unusable(path, MEMORY + " is damaged")));
    } catch (JsonProcessingException e) {
      throw unusable(path, MEMORY + " is damaged");
    } catch (IOException e) {
      throw unusable(path, "cannot read " + e.getMessage());
    }
  }

  public void remember(Memory memory) {
    new Directory(path).writeText(MEMORY, memory.toJson() + "\n");
  }

  /** Writes {@code env}, whose presence means that the control plane is ready. */
  public void announce(URI url, String token) {
    new Directory(path)
        .writeText(ENV, "export BATON_URL=" + url + "\nexport BATON_TOKEN=" + token + "\n");
  }

  @Override
  public void close() {
    try {
      try {
        Files.deleteIfExists(env());
      } finally {
        lock.release();
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot release " + path, e);
    }
  }

  private static void create(Path dir) throws IOException {
    if (Files.exists(dir)) {
      throw unusable(dir, "it is a file, not a directory");
    }
    Files.createDirectories(
        dir, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  private static boolean isOurs(Path env) throws IOException {
    return Files.isRegularFile(env)
        && head(env).lines().allMatch(line -> line.startsWith("export BATON_"));
  }

  private static String head(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MAX_READ_BYTES), ISO_8859_1);
    }
  }

  private static Refusal busy(Path dir) {
    return Refusal.conflict(
        "directory_busy", "another baton dev is using " + dir + ": stop it, or give another --dir");
  }

  private static Refusal unusable(Path dir, String why) {
    return Refusal.invalid("invalid_directory", "cannot use " + dir + " as --dir: " + why);
  }
}
