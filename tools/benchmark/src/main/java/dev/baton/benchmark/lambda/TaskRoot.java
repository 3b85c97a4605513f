package dev.baton.benchmark.lambda;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A directory that holds a function's code, as {@code /var/task} does. */
public record TaskRoot(Path path) {

  public static TaskRoot unpack(FunctionSpec function, Path directory) throws IOException {
    TaskRoot root = new TaskRoot(directory);
    Path lib = Files.createDirectories(directory.resolve("lib"));
    Path file = function.zip();
    if (file != null) {
      try (FileSystem zip = FileSystems.newFileSystem(file);
          Stream<Path> jars = Files.list(zip.getPath("lib"))) {
        for (Path jar : jars.toList()) {
          Files.copy(jar, lib.resolve(jar.getFileName().toString()));
        }
      }
    }
    for (Class<?> guest : function.guests()) {
      root.add(guest);
    }
    return root;
  }

  /** Copies in a class of this process, which must have no nested class. */
  public void add(Class<?> type) throws IOException {
    add(type.getName().replace('.', '/') + ".class");
  }

  /** Copies in a resource of this process, and returns where it is. */
  Path add(String resource) throws IOException {
    Path copy = path.resolve(resource);
    Files.createDirectories(requireNonNull(copy.getParent()));
    try (InputStream in = TaskRoot.class.getResourceAsStream("/" + resource)) {
      Files.copy(requireNonNull(in, resource), copy);
    }
    return copy;
  }
}
