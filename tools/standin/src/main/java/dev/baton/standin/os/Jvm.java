package dev.baton.standin.os;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prepares child JVMs that start fast and share neither environment nor stdio with the parent. */
public final class Jvm {
  private static final List<String> LIGHT =
      List.of(
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-XX:CompileThresholdScaling=4",
          "-XX:-UsePerfData",
          "-Xms8m",
          "-Xmx256m");

  /** Names the archive of parsed classes that fits this JVM and its class path, if there is one. */
  private static final String CLASSES = "baton.classes";

  private Jvm() {}

  /** A JVM that runs in the directory and appends its output to the log there. */
  public static ProcessBuilder running(
      String mainClass, String classPath, Directory directory, String log) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(LIGHT);
    String classes = System.getProperty(CLASSES);
    if (classes != null && classPath.equals(classPath())) {
      command.addAll(sharing(classes));
    }
    command.addAll(List.of("-cp", classPath, mainClass));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.path().toFile())
            .redirectInput(new File("/dev/null"))
            .redirectOutput(Redirect.appendTo(directory.file(log).toFile()))
            .redirectErrorStream(true);
    builder.environment().clear();
    // In the default locale a JVM on Linux cannot open a path that is not ASCII.
    builder.environment().put("LC_ALL", "C.UTF-8");
    return builder;
  }

  /** The options that make a JVM, and its children, use an archive, or silently do without. */
  public static List<String> sharing(String archive) {
    return List.of(
        "-XX:SharedArchiveFile=" + archive, "-Xlog:cds*=off", "-D" + CLASSES + "=" + archive);
  }

  /** This JVM's class path, in a form that holds in any working directory. */
  public static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(entry -> new File(entry).getAbsolutePath())
        .collect(Collectors.joining(File.pathSeparator));
  }

  /**
   * Where the system has the tools, gives the child a session of its own, so that a signal to the
   * caller's process group spares it, and undoes an ignored SIGINT. A shell ignores that for a
   * background job, every descendant inherits it, and a JVM cannot take it back.
   */
  public static void detach(ProcessBuilder builder) throws InterruptedException {
    for (List<String> wrapper : List.of(List.of("env", "--default-signal"), List.of("setsid"))) {
      if (works(wrapper)) {
        builder.command().addAll(0, wrapper);
      }
    }
  }

  private static boolean works(List<String> wrapper) throws InterruptedException {
    List<String> trial = new ArrayList<>(wrapper);
    trial.add("true");
    try {
      return new ProcessBuilder(trial).redirectError(Redirect.DISCARD).start().waitFor() == 0;
    } catch (IOException notInstalled) {
      return false;
    }
  }
}
