package dev.baton.acceptance.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import dev.baton.acceptance.support.Project;
import dev.baton.runner.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A tiny checkout around the real launcher, with scripts in place of Maven and the JDK. The jar
 * that this Maven builds is a copy of {@link #SOURCE}; this java prints its pid, its directory and
 * its arguments, and then prints the jar once its input ends. It also notes each rehearsal, and the
 * archive of classes that it was given.
 */
final class Checkout {
  static final String SOURCE = "tools/cli/src/main/java/Main.java";

  private static final String MAVEN =
      """
      if [ "$2" = --version ]; then echo "Apache Maven ${MAVEN_VERSION:-3.8.7}"; exit; fi
      echo "$$" >> "$BUILDS"
      echo "Maven's chatter"
      if grep -q broken SOURCE; then echo "[ERROR] $PWD/SOURCE: broken"; exit 1; fi
      if grep -q slow SOURCE; then sleep 1; fi
      mkdir -p tools/cli/target/lib
      cp SOURCE tools/cli/target/baton.jar
      """
          .replace("SOURCE", SOURCE);
  private static final String JAVA =
      """
      for word; do case $word in -XX:SharedArchiveFile=*) archive=${word#*=} ;; esac; done
      case $* in
      *.Rehearsal) echo "$$" >> "$REHEARSALS"; echo chatter; echo chatter >&2; exit ;;
      *-Xshare:dump*) echo classes > "$archive"; eval "$AFTER_DUMP"; exit ;;
      esac
      echo "$archive" > "$ARCHIVE"
      while [ "$1" != -cp ]; do shift; done
      jar=${2%%:*}
      shift 2
      printf '%s\\n' "$$" "$PWD" "$@"
      cat - "$jar"
      """;

  final Path root;
  final Path elsewhere;
  final Path jdk;
  final Map<String, String> env = new HashMap<>();
  private final Path builds;
  private final Path rehearsals;
  private final Path archive;

  record Result(int exit, List<String> out, String err) {}

  Checkout(Path directory) throws IOException {
    root = directory.resolve("my checkout");
    elsewhere = Files.createDirectory(directory.resolve("else where"));
    jdk = directory.resolve("a jdk");
    builds = Files.createFile(directory.resolve("builds"));
    rehearsals = Files.createFile(directory.resolve("rehearsals"));
    archive = directory.resolve("archive");
    for (String file : List.of("pom.xml", "examples/app/fly.toml", SOURCE)) {
      write(file, "first");
    }
    Files.copy(Project.root().resolve("baton"), root.resolve("baton"), COPY_ATTRIBUTES);
    script(directory.resolve("bin/mvn"), MAVEN);
    script(jdk.resolve("bin/java"), JAVA);
    script(jdk.resolve("bin/javac"), "");
    Files.writeString(jdk.resolve("release"), "JAVA_VERSION=\"17.0.1\"\n");
    env.put("PATH", directory.resolve("bin") + ":" + System.getenv("PATH"));
    env.put("JAVA_HOME", jdk.toString());
    env.put("BUILDS", builds.toString());
    env.put("REHEARSALS", rehearsals.toString());
    env.put("ARCHIVE", archive.toString());
    env.put("XDG_CACHE_HOME", directory.resolve("a cache").toString());
  }

  /** Turns this into an unpacked release. */
  void becomeARelease() throws IOException {
    Workspace.delete(root.resolve("tools"));
    write("lib/baton-cli.jar", "released");
  }

  int rehearsals() throws IOException {
    return Files.readAllLines(rehearsals).size();
  }

  /** The archive of classes that the latest command ran with, or nothing. */
  String archive() throws IOException {
    return Files.readString(archive).strip();
  }

  Path write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    return Files.writeString(root.resolve(file), text);
  }

  int builds() throws IOException {
    return Files.readAllLines(builds).size();
  }

  Result run() throws Exception {
    return finish(start(root.resolve("baton").toString()));
  }

  Process start(String... command) throws IOException {
    var builder = new ProcessBuilder(command).directory(elsewhere.toFile());
    builder.environment().putAll(env);
    return builder.start();
  }

  static Result finish(Process process) throws Exception {
    process.getOutputStream().close();
    List<String> out = process.inputReader().lines().toList();
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), out, err);
  }

  private static void script(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + text).toFile().setExecutable(true);
  }
}
