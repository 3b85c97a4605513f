package dev.baton.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary directory, which closing deletes. */
public record Scratch(Path path) implements AutoCloseable {
  public Scratch() throws IOException {
    this(Files.createTempDirectory("baton-benchmark"));
  }

  @Override
  public void close() throws IOException {
    delete(path);
  }

  static void delete(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
