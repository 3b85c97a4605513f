package dev.baton.benchmark.suite;

import dev.baton.shared.io.SearchPath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Something without which a benchmark cannot run.
 *
 * @param metIn takes the project's root
 */
record Need(String description, Predicate<Path> metIn) {
  static final Need LINUX = new Need("Linux", root -> Files.exists(Path.of("/proc/self/status")));

  static final Need PACKAGES = new Need("`mvn package -DskipTests`", Need::hasRelease);

  static Need program(String... alternatives) {
    return new Need(
        String.join(" or ", alternatives) + " on PATH",
        root -> Stream.of(alternatives).anyMatch(Need::isProgram));
  }

  /** A program that an environment variable may name. */
  static Need programIn(String variable, String otherwise) {
    return new Need(
        otherwise + " on PATH or in " + variable,
        root -> isProgram(System.getenv().getOrDefault(variable, otherwise)));
  }

  private static boolean hasRelease(Path root) {
    String[] built = root.resolve("tools/release/target").toFile().list();
    return built != null && Stream.of(built).anyMatch(name -> name.endsWith(".tar.gz"));
  }

  private static boolean isProgram(String name) {
    return SearchPath.in(System.getenv()).find(name).isPresent();
  }
}
