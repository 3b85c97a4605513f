package dev.baton.shared.io;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A value of {@code PATH}. Its empty and relative entries are passed over. */
public record SearchPath(String value) {

  public static SearchPath in(Map<String, String> environment) {
    return new SearchPath(environment.getOrDefault("PATH", ""));
  }

  /** Finds a program as a shell would: a name with a slash is a path. The result is absolute. */
  public Optional<Path> find(String program) {
    Stream<Path> candidates =
        program.contains("/")
            ? Stream.of(Path.of(program).toAbsolutePath())
            : Stream.of(value.split(File.pathSeparator))
                .map(directory -> Path.of(directory, program))
                .filter(Path::isAbsolute);
    return candidates.filter(it -> Files.isRegularFile(it) && Files.isExecutable(it)).findFirst();
  }
}
