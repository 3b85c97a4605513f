package dev.baton.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The project's examples, and files for the parsers that read only from one. */
public final class Disk {
  private static final Map<String, Path> SCRATCH = new HashMap<>();

  private Disk() {}

  /** The same file each time, for one suffix. */
  public static Path holding(byte[] content, String suffix) throws IOException {
    if (!SCRATCH.containsKey(suffix)) {
      SCRATCH.put(suffix, Files.createTempFile("baton-fuzz", suffix));
      SCRATCH.get(suffix).toFile().deleteOnExit();
    }
    return Files.write(SCRATCH.get(suffix), content);
  }

  static String example(String path) {
    try {
      return Files.readString(Path.of(System.getProperty("baton.root"), "examples", path))
          .replaceAll("@\\w+_PORT@", "7000")
          .replace("@WORK@", "/srv");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
