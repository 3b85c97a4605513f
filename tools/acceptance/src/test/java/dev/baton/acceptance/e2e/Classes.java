package dev.baton.acceptance.e2e;

import dev.baton.acceptance.support.Programs;
import dev.baton.acceptance.support.Project;
import dev.baton.acceptance.support.Release;
import dev.baton.standin.os.Directory;
import dev.baton.standin.os.Jvm;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/**
 * What the tests' processes run on. Under {@code mvn verify} that is the release's jars, with an
 * archive of the classes that {@link Workout} loads, which halves the cost of starting one.
 */
record Classes(String path, List<String> options) {
  static Classes get() throws Exception {
    if (!Release.isBuilt()) {
      return new Classes(Jvm.classPath(), List.of());
    }
    String jars = Release.shared().resolve("lib/*").toString();
    Path folder = Release.once("classes", it -> archive(jars, it));
    return new Classes(jars, Jvm.sharing(folder.resolve("all.jsa").toString()));
  }

  private static void archive(String jars, Path folder) throws Exception {
    Path tests = Path.of(Workout.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    ProcessBuilder workout =
        Jvm.running(
                Workout.class.getName(),
                jars + File.pathSeparator + tests,
                Directory.create(folder),
                "unused")
            .redirectOutput(ProcessBuilder.Redirect.PIPE);
    workout.command().add(1, "-XX:DumpLoadedClassList=list");
    workout.command().add(Project.root().resolve("examples/hello/fly.toml").toString());
    Programs.run(workout);
    Programs.run(
        new ProcessBuilder(
                workout.command().get(0),
                "-XX:+UseSerialGC",
                "-Xshare:dump",
                "-XX:SharedClassListFile=list",
                "-XX:SharedArchiveFile=all.jsa",
                "-cp",
                jars)
            .directory(folder.toFile()));
  }
}
