package dev.baton.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.output.Output;
import dev.baton.shared.Json;
import dev.baton.shared.io.SearchPath;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** The demo of a move, from top to bottom. */
record MoveDemo(Stage stage, Boxes boxes, Patience patience, Output output) {
  static final String NAME = "ledger.test";
  static final String PATH = "/v1/instances/" + NAME;

  /** How many writes are acknowledged before and after each move. */
  private static final int SAMPLE = 20;

  /** The steps before any data is copied, at which a kill would show little. */
  private static final Set<String> EARLY = Set.of("start", "mark", "prepare");

  MoveReport run(SearchPath searchPath) throws IOException, InterruptedException {
    output.note("Starting a control plane and two agents, \"one\" and \"two\", on this computer.");
    Optional<Integer> router = boxes.startTraefik(searchPath);
    Api api = stage.start(patience);
    boxes.enroll(api, router, patience);
    output.note("Starting a SQLite service on one.");
    JsonNode created = awaitEnd(api, api.post("/v1/instances", instance()));
    requireSuccess(created);

    output.note(
        router.isPresent()
            ? "Writing to it steadily, through Traefik."
            : "Writing to it steadily. Traefik is not on PATH, so the client follows its address.");
    try (Writer writer = new Writer(new Door(api, router.orElse(null)))) {
      awaitSample(writer);
      output.note("Moving it to two.");
      JsonNode calm = awaitEnd(api, move(api, "two"));
      requireSuccess(calm);
      awaitSample(writer);

      output.note("Moving it back to one.");
      Instant second = Instant.now();
      JsonNode accepted = move(api, "one");
      String step = awaitMidway(api, accepted);
      stage.kill();
      Instant deadAt = Instant.now();
      output.note("Killed the control plane with SIGKILL at step " + step + "; restarting it.");
      if (!stage.start(patience).url().equals(api.url())) {
        throw DemoCommand.failure("another program took the control plane's port meanwhile");
      }
      output.note("It is back. Following " + accepted.path("id").asText() + " to its end.");
      JsonNode killed = awaitEnd(api, accepted);
      requireSuccess(killed);
      awaitSample(writer);

      return new MoveReport(
          router.isPresent(),
          writer.finish(),
          new MoveReport.Kill(second, step, deadAt, Instant.parse(killed.path("endedAt").asText())),
          api.get(PATH).path("box").asText());
    }
  }

  private JsonNode instance() {
    ObjectNode file = Json.object().put("name", NAME).put("snapshotEvery", "off");
    file.set("command", Json.tree(boxes.service()));
    file.putObject("env").put("LC_ALL", "C.UTF-8");
    file.putObject("health").put("path", "/up");
    return Json.object().put("file", "demo").put("instance", Json.write(file)).put("box", "one");
  }

  private static JsonNode move(Api api, String to) throws IOException {
    return api.post(PATH + "/moves", Json.object().put("to", to).put("maxPause", "2m"));
  }

  private String awaitMidway(Api api, JsonNode accepted) throws IOException, InterruptedException {
    return patience.await(
        "the move to get going",
        () -> {
          JsonNode operation = api.operation(accepted.path("id").asText());
          if (!Api.isRunning(operation)) {
            requireSuccess(operation);
            throw DemoCommand.failure("the move ended before the control plane was killed");
          }
          return Optional.of(operation.path("step").asText()).filter(step -> !EARLY.contains(step));
        });
  }

  private JsonNode awaitEnd(Api api, JsonNode accepted) throws IOException, InterruptedException {
    return api.awaitEnd(accepted.path("id").asText(), patience);
  }

  private void awaitSample(Writer writer) throws IOException, InterruptedException {
    int enough = writer.acknowledged() + SAMPLE;
    patience.await(
        "the service to take writes",
        () -> Optional.of(writer.acknowledged()).filter(it -> it >= enough));
  }

  private static void requireSuccess(JsonNode operation) {
    if (!operation.path("state").asText().equals("succeeded")) {
      throw DemoCommand.failure(
          "the " + operation.path("kind").asText() + " did not succeed: " + Api.outcome(operation));
    }
  }
}
