package dev.baton.cli.command;

import dev.baton.cli.client.SavedText;
import dev.baton.cli.output.Failure;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The text of a user's file, however an editor saved it.
 *
 * @param directory what paths in it are relative to: the working directory for stdin or a pipe
 */
public record ConfigFile(String name, String text, Path directory) {
  static final int MAX_BYTES = 1024 * 1024;

  /** Reads a file, a pipe or, for "-", stdin. */
  public static ConfigFile read(String given, InputStream stdin) {
    return read(given, null, stdin);
  }

  /** The same, where a directory stands for the file {@code inDirectory}. */
  static ConfigFile read(String given, @Nullable String inDirectory, InputStream stdin) {
    try {
      if (given.equals("-")) {
        return read("stdin", stdin, Path.of(""));
      }
      Path path = locate(given, inDirectory);
      try (InputStream in = new FileInputStream(path.toFile())) {
        boolean piped = !Files.isRegularFile(path) || given.matches("/dev/(stdin|fd/\\d+)");
        return read(path.toString(), in, piped ? Path.of("") : path.resolveSibling(""));
      }
    } catch (IOException | InvalidPathException e) {
      throw Failure.usage("unreadable_file", "cannot read " + e.getMessage());
    }
  }

  private static Path locate(String given, @Nullable String inDirectory) {
    if (given.isEmpty()) {
      throw Failure.usage("unreadable_file", "the name of the file is empty");
    }
    Path path = Path.of(given);
    if (inDirectory != null && Files.isDirectory(path)) {
      path = path.resolve(inDirectory);
    }
    if (Files.notExists(path)) {
      String hint = inDirectory == null ? "" : ": name one with -c or --machine-config";
      throw Failure.usage("unreadable_file", "there is no file " + path + hint);
    }
    return path;
  }

  private static ConfigFile read(String name, InputStream in, Path directory) throws IOException {
    // Into a buffer, because FileInputStream's other bulk reads seek, which a pipe cannot.
    byte[] buffer = new byte[MAX_BYTES + 1];
    int length = in.readNBytes(buffer, 0, buffer.length);
    if (length > MAX_BYTES) {
      throw Failure.usage("too_large", name + " is over the limit of 1 MB");
    }
    byte[] bytes = Arrays.copyOf(buffer, length);
    String text = SavedText.decode(bytes).orElseThrow(() -> notText(name, bytes));
    if (text.isBlank()) {
      throw Failure.usage("empty_file", name + " is empty");
    }
    return new ConfigFile(name, text, directory);
  }

  private static Failure notText(String name, byte[] bytes) {
    long line = (SavedText.readable(bytes) + ".").lines().count();
    return Failure.usage(
        "invalid_encoding",
        "%s, line %d: this is not %s text. Save the file as UTF-8."
            .formatted(name, line, SavedText.charsetOf(bytes)));
  }
}
