package dev.baton.acceptance.support;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.baton.runner.Workspace;
import dev.baton.shared.Json;
import dev.baton.shared.Version;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The release archive that this build has made. */
public final class Release {
  private static final String NAME = "baton-" + Version.current();
  private static final Path ARCHIVE =
      Project.root().resolve("tools/release/target/" + NAME + ".tar.gz");

  private Release() {}

  /** Work that fills a new folder. */
  public interface Filling {
    void fill(Path folder) throws Exception;
  }

  /** False under {@code mvn test}, when any archive is from an earlier build. */
  public static boolean isBuilt() {
    return Json.class
        .getProtectionDomain()
        .getCodeSource()
        .getLocation()
        .getPath()
        .endsWith(".jar");
  }

  /** Returns the release's folder. Skips the calling test if nothing has been packaged. */
  public static Path unpack(Path directory) throws Exception {
    requireBuilt();
    Programs.run(
        new ProcessBuilder("tar", "-xzf", ARCHIVE.toString()).directory(directory.toFile()));
    return directory.resolve(NAME);
  }

  /** One unpacked copy for all the tests that only read it. */
  public static Path shared() throws Exception {
    return once("unpacked", Release::unpack).resolve(NAME);
  }

  /** A folder that is filled once for each archive, by whichever JVM of the tests comes first. */
  public static synchronized Path once(String name, Filling filling) throws Exception {
    requireBuilt();
    Path parent =
        Files.createDirectories(Project.root().resolve("tools/acceptance/target/release"));
    Path folder = parent.resolve(name);
    Path done = folder.resolve("done");
    String build = ARCHIVE + " " + Files.getLastModifiedTime(ARCHIVE);
    try (FileChannel lock = FileChannel.open(parent.resolve(name + ".lock"), CREATE, WRITE)) {
      lock.lock();
      if (!Files.exists(done) || !Files.readString(done).equals(build)) {
        Workspace.delete(folder);
        filling.fill(Files.createDirectory(folder));
        Files.writeString(done, build);
      }
    }
    return folder;
  }

  public static void requireBuilt() {
    assumeTrue(isBuilt(), "the release is made by mvn verify, not by mvn test");
  }
}
