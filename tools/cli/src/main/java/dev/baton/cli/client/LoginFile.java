package dev.baton.cli.client;

import static java.util.Objects.requireNonNull;

import dev.baton.cli.folder.Disk;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.io.Durable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The address and token that {@code baton login} keeps, as lines that a shell can source. It is
 * found through the given variables alone.
 */
public record LoginFile(Path path) {
  private static final int MAX_BYTES = 8 * 1024;
  private static final Pattern LINE =
      Pattern.compile(
          "(?:export\\s+)?(BATON_URL|BATON_TOKEN)\\s*=\\s*(['\"]?)(\\S+?)\\2(?:\\s+#.*)?");

  /** Empty if the variables name no folder. A relative one would follow the user about. */
  public static Optional<LoginFile> in(Map<String, String> environment) {
    return folder(environment, "XDG_CONFIG_HOME")
        .or(() -> folder(environment, "HOME").map(home -> home.resolve(".config")))
        .map(config -> new LoginFile(config.resolve("baton").resolve("login")));
  }

  public static LoginFile required(Map<String, String> environment) {
    return in(environment)
        .orElseThrow(
            () ->
                Failure.usage(
                    "invalid_environment",
                    "a login is kept below XDG_CONFIG_HOME or HOME: set one to an absolute path"));
  }

  /** An error quotes nothing of the file. */
  public Optional<Endpoint> read() {
    Optional<String> text = text();
    if (text.isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    List<String> lines = text.get().lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher line = LINE.matcher(lines.get(i));
      boolean silent = lines.get(i).isEmpty() || lines.get(i).startsWith("#");
      if (!silent && !line.matches()) {
        throw damaged("line " + (i + 1) + " does not set BATON_URL or BATON_TOKEN");
      }
      if (!silent && values.put(line.group(1), line.group(3)) != null) {
        throw damaged("line " + (i + 1) + " sets " + line.group(1) + " again");
      }
    }
    String url = value(values, "BATON_URL");
    String token = value(values, "BATON_TOKEN");
    try {
      return Optional.of(Endpoint.toStore(url, token));
    } catch (Failure unfit) {
      throw damaged(unfit.getMessage());
    }
  }

  /** For those who can do without it: a file that cannot be read counts as none. */
  public Optional<Endpoint> peek() {
    try {
      return read();
    } catch (Failure damaged) {
      return Optional.empty();
    }
  }

  /** Whenever this is killed, the file holds the old login or the new. */
  public void write(Endpoint login) {
    String text =
        "export BATON_URL='%s'\nexport BATON_TOKEN='%s'\n".formatted(login.url(), login.token());
    Path folder = requireNonNull(path.getParent());
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
      Durable.replacePrivate(path, text);
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  public boolean exists() {
    return Files.exists(path);
  }

  public void delete() {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Whether anyone but its owner has a right to it. */
  public boolean isExposed() {
    try {
      return Files.getPosixFilePermissions(path).stream()
          .anyMatch(right -> !right.name().startsWith("OWNER"));
    } catch (IOException e) {
      return false;
    }
  }

  private String value(Map<String, String> values, String name) {
    return Optional.ofNullable(values.get(name)).orElseThrow(() -> damaged("it has no " + name));
  }

  private Optional<String> text() {
    if (!exists()) {
      return Optional.empty();
    }
    if (!Files.isRegularFile(path)) {
      throw damaged("it is not a file");
    }
    try (InputStream in = Files.newInputStream(path)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw damaged("it is over " + MAX_BYTES + " bytes");
      }
      return Optional.of(
          SavedText.decode(bytes).orElseThrow(() -> damaged("it is not UTF-8 text")));
    } catch (IOException e) {
      throw damaged(Disk.explain(e));
    }
  }

  private Failure damaged(String why) {
    return Failure.usage(
        "invalid_login",
        "the login in %s cannot be used: %s\nRun `baton login URL` again.".formatted(path, why));
  }

  private Failure unwritable(IOException cause) {
    return new Failure(
        Exit.FAILED, "unwritable_file", "cannot change " + path + ": " + Disk.explain(cause));
  }

  private static Optional<Path> folder(Map<String, String> environment, String name) {
    try {
      return Optional.of(Path.of(environment.getOrDefault(name, ""))).filter(Path::isAbsolute);
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
