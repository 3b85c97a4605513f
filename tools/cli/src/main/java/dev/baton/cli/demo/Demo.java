package dev.baton.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.output.Output;
import dev.baton.shared.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** The demo, from top to bottom. */
record Demo(Stage stage, Patience patience, Output output) {
  static final String NEW_VERSION = "v2";

  private static final String OLD_VERSION = "v1";
  private static final String APP = "hello";
  private static final int MACHINES = 2;

  /** Enough for every machine behind the app's port to answer several times. */
  private static final int SAMPLE = 40;

  /** The two steps between creating and committing that last long enough to be seen. */
  private static final Set<String> MIDWAY = Set.of("prove", "settle");

  Report run() throws IOException, InterruptedException {
    output.note("Starting a control plane and a local stand-in for Fly Machines.");
    Api api = stage.start(patience);

    output.note("Deploying %s %s on %d machines.".formatted(APP, OLD_VERSION, MACHINES));
    JsonNode first = api.awaitEnd(api.deploy(request(OLD_VERSION, "0s")), patience);
    if (!first.path("state").asText().equals("succeeded")) {
      throw DemoCommand.failure("the first deploy did not succeed: " + Api.outcome(first));
    }

    URI app = stage.appUrl(APP);
    output.note("Sending steady requests to " + app + ", with no retries.");
    try (Traffic traffic = new Traffic(app)) {
      awaitSample(traffic, Instant.now());
      output.note("Deploying " + NEW_VERSION + ".");
      String id = api.deploy(request(NEW_VERSION, "2s"));
      String step = awaitMidway(api, id);

      Instant killedAt = Instant.now();
      stage.kill();
      Instant deadAt = Instant.now();
      output.note("Killed the control plane with SIGKILL at step " + step + "; restarting it.");
      api = stage.start(patience);
      Outage outage = new Outage(step, killedAt, deadAt, Instant.now());

      output.note("It is back. Following " + id + " to its end.");
      JsonNode second = api.awaitEnd(id, patience);
      Instant endedAt = Instant.now();
      awaitSample(traffic, endedAt);
      return new Report(traffic.finish(), outage, second, api.events(id), endedAt);
    }
  }

  private String awaitMidway(Api api, String id) throws IOException, InterruptedException {
    return patience.await(
        "the new machines",
        () -> {
          JsonNode operation = api.operation(id);
          if (operation.has("error") || operation.has("waiting")) {
            throw DemoCommand.failure(
                "the second deploy did not succeed: " + Api.outcome(operation));
          }
          if (!Api.isRunning(operation) || operation.path("committed").asBoolean()) {
            throw DemoCommand.failure("the deploy committed before the control plane was killed");
          }
          return Optional.of(operation.path("step").asText()).filter(MIDWAY::contains);
        });
  }

  private void awaitSample(Traffic traffic, Instant since)
      throws IOException, InterruptedException {
    patience.await(
        "the app to answer",
        () -> Optional.of(traffic.sentSince(since)).filter(sent -> sent >= SAMPLE));
  }

  private static JsonNode request(String version, String settle) throws IOException {
    try (InputStream flyToml = requireNonNull(Demo.class.getResourceAsStream("fly.toml"))) {
      return Json.object()
          .put("flyToml", new String(flyToml.readAllBytes(), UTF_8))
          .put("image", "baton-example/hello:" + version)
          .put("count", MACHINES)
          .put("settle", settle);
    }
  }
}
