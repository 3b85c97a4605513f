package dev.baton.acceptance.packaging;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.baton.acceptance.support.Project;
import dev.baton.shared.Json;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The package that the template deploys for a function. */
final class LambdaZip {
  private LambdaZip() {}

  /** Where it is. Skips the calling test if this build has not packaged anything. */
  static Path of(String function) {
    requirePackaged();
    return Project.root().resolve(Template.setting(function, "CodeUri").asText());
  }

  /** A run outside Maven may vouch for zips that were built earlier. */
  static void requirePackaged() {
    assumeTrue(
        Boolean.getBoolean("baton.packaged")
            || Json.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath()
                .endsWith(".jar"),
        "the Lambda zips are made by mvn verify, not by mvn test");
  }

  /** Unpacks its jars. */
  static List<Path> unpack(String function, Path directory) throws IOException {
    return unpack(of(function), directory);
  }

  /** The same for any zip of that layout. */
  static List<Path> unpack(Path file, Path directory) throws IOException {
    requirePackaged();
    var jars = new ArrayList<Path>();
    try (FileSystem zip = FileSystems.newFileSystem(file);
        Stream<Path> entries = Files.list(zip.getPath("lib"))) {
      for (Path entry : entries.sorted().toList()) {
        jars.add(Files.copy(entry, directory.resolve(entry.getFileName().toString())));
      }
    }
    return jars;
  }
}
