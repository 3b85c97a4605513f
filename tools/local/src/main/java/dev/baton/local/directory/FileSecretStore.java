package dev.baton.local.directory;

import dev.baton.shared.Hashes;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.io.Durable;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.secrets.SecretsException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Secrets as files that only their owner can read, one a name. They are not encrypted. One process
 * writes them: the holder of the directory's lock.
 */
public final class FileSecretStore implements SecretStore {
  private static final Pattern NAME = Pattern.compile("[\\w-]+(/[\\w-]+)*");
  private static final Pattern FILE = Pattern.compile("([\\w.-]+)\\.[0-9a-f]{16}");
  private static final int READABLE = 150;

  private final Path directory;

  public FileSecretStore(Path directory) {
    this.directory = directory.toAbsolutePath();
  }

  @Override
  public Optional<String> get(String name) {
    try {
      return Optional.of(Files.readString(file(name)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new SecretsException("could not read the secret in " + file(name), e);
    }
  }

  @Override
  public synchronized void put(String name, String value) {
    Path file = file(name);
    try {
      Files.createDirectories(directory);
      Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
      if (name.length() > READABLE) {
        Durable.replacePrivate(label(file), name);
      }
      Durable.replacePrivate(file, value);
      Durable.sync(directory.resolve(".."));
    } catch (IOException e) {
      throw new SecretsException("could not write the secret in " + file, e);
    }
  }

  @Override
  public synchronized String putIfAbsent(String name, String value) {
    Optional<String> stored = get(name);
    if (stored.isEmpty()) {
      put(name, value);
    }
    return stored.orElse(value);
  }

  @Override
  public synchronized List<String> list(String prefix) {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "[!.]*.*")) {
      for (Path file : files) {
        nameOf(file).filter(name -> name.startsWith(prefix)).ifPresent(names::add);
      }
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw new SecretsException("could not list the secrets in " + directory, e);
    }
    return names.stream().sorted().toList();
  }

  @Override
  public synchronized void delete(String name) {
    Path file = file(name);
    try {
      if (Files.deleteIfExists(file)) {
        Durable.sync(directory);
        Files.deleteIfExists(label(file));
      }
    } catch (IOException e) {
      throw new SecretsException("could not delete the secret in " + file, e);
    }
  }

  /** Empty for a file that is no secret, such as an editor's backup. */
  private Optional<String> nameOf(Path file) throws IOException {
    Matcher parts = FILE.matcher(String.valueOf(file.getFileName()));
    if (!parts.matches()) {
      return Optional.empty();
    }
    String name =
        Files.exists(label(file))
            ? Files.readString(label(file))
            : parts.group(1).replace('.', '/');
    if (NAME.matcher(name).matches() && file(name).equals(file)) {
      return Optional.of(name);
    }
    throw Refusal.invalid(
        "unnamed_secret",
        "the whole name of the secret in " + file + " is not stored; set that secret again");
  }

  /** Where the whole of a name is kept that is too long for a file's. */
  private Path label(Path file) {
    return directory.resolve("." + file.getFileName() + ".name");
  }

  /** The hash keeps KEY and key apart where file names ignore case, and bounds the length. */
  private Path file(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(Names.quote(name) + " cannot name a secret");
    }
    String readable = name.substring(0, Math.min(name.length(), READABLE)).replace('/', '.');
    return directory.resolve(readable + "." + Hashes.sha256(name).substring(0, 16));
  }
}
