package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.acceptance.support.Programs;
import dev.baton.acceptance.support.Project;
import dev.baton.acceptance.support.Release;
import dev.baton.shared.Lists;
import dev.baton.shared.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The two ways to get Baton, each outside the checkout and at a path with a space. */
final class Installations {
  /** This build has fetched all that a clone's needs, so that one asks no server. */
  private static final String OFFLINE_MAVEN =
      """
      #!/bin/sh
      exec "$REAL_MAVEN" --offline ${REPOSITORY:+"-Dmaven.repo.local=$REPOSITORY"} "$@"
      """;

  private final Path directory;

  Installations(Path directory) {
    this.directory = directory;
  }

  /** A link to the {@code baton} of the unpacked release. */
  Path release() throws Exception {
    Path link = directory.resolve("baton");
    if (Files.notExists(link)) {
      Path folder = Release.unpack(Files.createDirectories(directory.resolve("my programs")));
      Files.createSymbolicLink(link, folder.resolve("baton"));
    }
    return link;
  }

  /** The {@code baton} of a clone of the working tree, which has built itself. */
  Path gitClone() throws Exception {
    Release.requireBuilt();
    Path launcher = directory.resolve("my clone/baton");
    if (Files.notExists(launcher)) {
      Path origin = directory.resolve("origin.git");
      List<String> here = List.of("--git-dir=" + origin, "--work-tree=" + Project.root());
      git(List.of(), "init", "--bare", origin.toString());
      git(here, "add", "--all");
      git(here, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "All");
      git(List.of(), "clone", origin.toUri().toString(), "my clone");
      build(launcher);
    }
    return launcher;
  }

  private void build(Path launcher) throws Exception {
    Path tools = Files.createDirectory(directory.resolve("tools"));
    assertThat(Files.writeString(tools.resolve("mvn"), OFFLINE_MAVEN).toFile().setExecutable(true))
        .isTrue();
    var command = new ProcessBuilder(launcher.toString(), "--version");
    command
        .environment()
        .putAll(
            Map.of(
                "PATH", tools + ":" + System.getenv("PATH"),
                "JAVA_HOME", System.getProperty("java.home"),
                "REAL_MAVEN", Programs.require("mvn", "a clone cannot be built").toString(),
                "REPOSITORY", System.getProperty("localRepository", "")));
    assertThat(Programs.run(command)).endsWith("baton " + Version.current() + "\n");
  }

  private void git(List<String> options, String... words) throws Exception {
    List<String> git = List.of(Programs.require("git", "nothing can be cloned").toString());
    var command = new ProcessBuilder(Lists.concat(Lists.concat(git, options), List.of(words)));
    command.environment().clear();
    Programs.run(command.directory(directory.toFile()));
  }
}
