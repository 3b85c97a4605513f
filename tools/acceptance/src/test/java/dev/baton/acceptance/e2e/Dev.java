package dev.baton.acceptance.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.acceptance.packaging.CallLog;
import dev.baton.acceptance.support.Project;
import dev.baton.shared.Lists;
import dev.baton.standin.StandIn;
import dev.baton.standin.http.Upstream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A {@code baton dev} and the commands run against it. Closing it ends them all, and fails if a
 * handler made an AWS call that its role in the template does not allow.
 */
public final class Dev implements AutoCloseable {
  private static final Path EXAMPLE = Project.root().resolve("examples/hello/fly.toml");

  public final Path dir;
  final CallLog awsCalls;
  private final Path home;
  private final List<Baton> started = new ArrayList<>();
  private volatile Baton server;
  private Map<String, String> clientEnv = Map.of();

  Dev(Path home) {
    this.home = home;
    this.dir = home.resolve("my state");
    this.awsCalls = new CallLog(home.resolve("aws-calls"));
  }

  /** Starts the control plane and waits until it is ready. */
  public Baton start(Map<String, String> env, String... flags) throws Exception {
    server = launch(env, flags).awaitOutput("\"url\"");
    if (List.of(flags).contains("--aws")) {
      assertThat(awsCalls.file()).as("the record of AWS calls").isNotEmptyFile();
    }
    clientEnv =
        Files.readAllLines(dir.resolve("env")).stream()
            .map(line -> line.replaceFirst("^export ", "").split("=", 2))
            .collect(toMap(pair -> pair[0], pair -> pair[1]));
    return server;
  }

  Baton launch(Map<String, String> env, String... flags) throws Exception {
    List<String> args =
        Lists.concat(List.of("dev", "--json", "--dir", dir.toString()), List.of(flags));
    Baton baton = new Baton(home, env, args, awsCalls::record);
    started.add(baton);
    return baton;
  }

  public Baton server() {
    return server;
  }

  URI url() {
    return URI.create(clientEnv.get("BATON_URL"));
  }

  String token() {
    return clientEnv.get("BATON_TOKEN");
  }

  Baton baton(String... args) throws Exception {
    return run(clientEnv, Stream.of(), args);
  }

  /** Runs a command in a process that the test adjusts first. */
  Baton baton(Consumer<ProcessBuilder> adjust, String... args) throws Exception {
    Baton baton = new Baton(home, clientEnv, List.of(args), adjust);
    started.add(baton);
    return baton;
  }

  /** Deploys a version of the example under an app's name. */
  Baton deploy(String app, String version, String... flags) throws Exception {
    String image = version.contains("/") ? version : "baton-example/hello:" + version;
    return run(
        clientEnv,
        Stream.of("deploy", "--json", "-c", EXAMPLE.toString(), "--app", app, "--image", image),
        flags);
  }

  URI appUrl(String app) throws IOException {
    return StandIn.startOrAttach(dir.resolve("stand-in")).appUrl(app);
  }

  /** The different answers to a few requests, each cut short of the machine's name. */
  static Set<String> answers(URI app) throws IOException {
    Set<String> answers = new HashSet<>();
    for (int i = 0; i < 6; i++) {
      var reply = Upstream.send(app.getPort(), "GET", "/", Map.of(), new byte[0], Baton.PATIENCE);
      answers.add(UTF_8.decode(reply.body()).toString().replaceFirst("(?s) from .*", ""));
    }
    return answers;
  }

  @Override
  public void close() throws IOException {
    started.forEach(Baton::close);
    StandIn.stopIn(dir.resolve("stand-in"));
    awsCalls.assertAllowed();
  }

  private Baton run(Map<String, String> env, Stream<String> first, String... rest)
      throws Exception {
    Baton baton = new Baton(home, env, Stream.concat(first, Stream.of(rest)).toList());
    started.add(baton);
    return baton;
  }
}
