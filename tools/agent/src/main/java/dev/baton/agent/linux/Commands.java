package dev.baton.agent.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.agent.port.MachineFailure;
import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import dev.baton.shared.io.SearchPath;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Runs programs from argument lists, in an environment that holds nothing of the agent's own. */
final class Commands {
  static final Redirect NO_INPUT = Redirect.from(new File("/dev/null"));

  private static final String SYSTEM_PATH =
      "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
  private static final Set<String> PASSED_ON =
      Set.of("PATH", "HOME", "USER", "LOGNAME", "LANG", "TZ");
  private static final int MAX_OUTPUT = 1024 * 1024;

  private final Map<String, String> clean = new HashMap<>(Map.of("PATH", SYSTEM_PATH));

  /** How a program ended. */
  record Result(int exit, String out, String err) {}

  Commands(Map<String, String> environment) {
    environment.forEach(
        (name, value) -> {
          if (PASSED_ON.contains(name)) {
            clean.put(name, value);
          }
        });
  }

  Map<String, String> cleanEnvironment() {
    return new HashMap<>(clean);
  }

  /** Finds a program as a shell would, but never in the working directory. */
  static Optional<String> find(String program, Map<String, String> environment) {
    if (program.contains("/") && !program.startsWith("/")) {
      return Optional.empty();
    }
    return new SearchPath(environment.getOrDefault("PATH", SYSTEM_PATH))
        .find(program)
        .map(Path::toString);
  }

  /** One of the system's own programs. */
  String tool(String name) {
    return find(name, clean)
        .or(() -> find(name, Map.of()))
        .orElseThrow(() -> new MachineFailure(name + " is not installed on the box"));
  }

  static String program(String name, Map<String, String> environment) {
    return find(name, environment)
        .orElseThrow(
            () ->
                new MachineFailure(
                    "there is no program " + Names.quote(name) + " that can be run"));
  }

  static ProcessBuilder builder(List<String> command, Map<String, String> environment) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(new File("/"));
    builder.environment().clear();
    environment.forEach(
        (name, value) -> {
          // The library's own refusal would quote the value.
          if (name.contains("=") || (name + value).indexOf('\0') >= 0) {
            throw new MachineFailure(
                "the variable " + Names.quote(name) + " cannot be put in an environment");
          }
          builder.environment().put(name, value);
        });
    return builder;
  }

  /** What one of the system's own programs prints. It must succeed. */
  String output(List<String> command, Duration limit) throws IOException {
    Result result =
        run(
            Lists.concat(List.of(tool(command.get(0))), command.subList(1, command.size())),
            clean,
            limit);
    if (result.exit() != 0) {
      throw new IOException(command.get(0) + " exited with " + result.exit());
    }
    return result.out();
  }

  static Result run(List<String> command, Map<String, String> environment, Duration limit)
      throws IOException {
    Process process = builder(command, environment).redirectInput(NO_INPUT).start();
    Runnable kill = () -> kill(process);
    return Limited.call(
        limit,
        () -> {
          Future<String> err = Limited.beside(() -> drain(process.getErrorStream()));
          String out = drain(process.getInputStream());
          try {
            return new Result(process.waitFor(), out, err.get());
          } catch (InterruptedException | ExecutionException e) {
            throw new IOException("its output was cut short", e);
          }
        },
        kill);
  }

  /** Runs a program for its exit code alone. */
  int exitOf(List<String> command, Duration limit) throws IOException {
    List<String> resolved =
        Lists.concat(List.of(program(command.get(0), clean)), command.subList(1, command.size()));
    Process process =
        builder(resolved, clean)
            .redirectInput(NO_INPUT)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
    return Limited.call(limit, () -> process.onExit().join().exitValue(), () -> kill(process));
  }

  private static void kill(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  private static String drain(InputStream stream) throws IOException {
    try (stream) {
      String text = new String(stream.readNBytes(MAX_OUTPUT), UTF_8);
      stream.transferTo(OutputStream.nullOutputStream());
      return text;
    }
  }
}
