package dev.baton.acceptance.e2e;

import dev.baton.agent.linux.LinuxAgent;
import dev.baton.cli.Main;
import dev.baton.cli.client.Time;
import dev.baton.cli.command.Session;
import dev.baton.local.ControlPlane;
import dev.baton.local.Options;
import dev.baton.shared.Json;
import dev.baton.standin.StandIn;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A control plane, an agent and some commands in one JVM, for {@link Classes}. It tests nothing.
 */
final class Workout {
  private static final Map<String, String> ENV = new HashMap<>();

  private Workout() {}

  public static void main(String[] args) throws Exception {
    Path here = Path.of("").toAbsolutePath();
    try (var plane =
        ControlPlane.start(
            new Options(here.resolve("dev"), 0, false, Map.of()), (level, line) -> {})) {
      for (String line : Files.readAllLines(plane.envFile())) {
        String[] pair = line.replaceFirst("^export ", "").split("=", 2);
        ENV.put(pair[0], pair[1]);
      }
      baton(
          "deploy",
          "-c",
          args[0],
          "--image",
          "baton-example/hello:v1",
          "--count",
          "1",
          "--settle",
          "0s",
          "--timeout",
          "1m");
      if (Files.isDirectory(Path.of("/proc/self"))) {
        applyABundle(here);
      }
      baton("status");
      baton("--help");
    } finally {
      StandIn.stopIn(here.resolve("dev/stand-in"));
    }
    System.exit(0);
  }

  private static void applyABundle(Path here) throws Exception {
    String token =
        Json.parse(baton("box", "add", "edge", "--region", "here", "--json"))
            .path("joinToken")
            .asText();
    var variables = Map.of("PATH", "/usr/bin:/bin", "BATON_CONTAINER_ENGINE", "podman");
    var start =
        new LinuxAgent.Start(
            here.resolve("agent"),
            ENV.get("BATON_URL"),
            token,
            Duration.ofMillis(100),
            null,
            "0",
            variables,
            null);
    var bundle = Json.object().put("name", "base");
    bundle
        .putArray("resources")
        .addObject()
        .put("id", "data")
        .put("kind", "directory")
        .put("path", here + "/data");
    Path file = Files.writeString(here.resolve("base.jsonc"), bundle.toString());
    var joined = new CountDownLatch(1);
    try (var agent = LinuxAgent.start(start, (level, line) -> {}, box -> joined.countDown())) {
      joined.await(1, TimeUnit.MINUTES);
      baton("bundle", "apply", file.toString(), "--box", "edge", "--timeout", "1m");
    }
  }

  /** A command that fails only leaves some classes out, and is the other tests' to report. */
  private static String baton(String... args) {
    var printed = new ByteArrayOutputStream();
    var output = Main.output(args, ENV, new PrintStream(printed), System.err);
    Main.run(new Session(ENV, InputStream.nullInputStream(), output, Time.SYSTEM), args);
    return printed.toString();
  }
}
