package dev.baton.costs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A stand-in for the {@code baton} command: its requests, at its pace, on the simulator's clock.
 */
final class Command {
  private static final Duration FASTEST = Duration.ofMillis(200);
  private static final Duration SLOWEST = Duration.ofSeconds(2);

  private final World world;
  private final String bearer;

  /** Makes itself a token, since checking one costs a read. */
  Command(World world) {
    this.world = world;
    String ask = Json.write(Map.of("name", "team", "scopes", List.of("*:admin")));
    this.bearer =
        "Bearer " + accepted(world.api().post("/v1/tokens", ask)).required("token").asText();
  }

  /** Starts an operation and follows it until it has succeeded. */
  void run(String path, Object body) {
    runAll(path, List.of(body));
  }

  /** The same, for many commands at once. */
  void runAll(String path, List<?> bodies) {
    await(
        bodies.stream()
            .<Supplier<JsonNode>>map(body -> () -> follow(send("POST", path, body)))
            .toList());
  }

  JsonNode get(String path) {
    return await(List.of(() -> send("GET", path, Map.of()))).get(0);
  }

  /** What {@code baton status} asks. */
  void status() {
    get("/v1/attention");
    for (String listing : List.of("/v1/apps?limit=100", "/v1/boxes?limit=100")) {
      JsonNode page = get(listing);
      while (page.hasNonNull("nextCursor")) {
        page =
            get(listing + "&cursor=" + URLEncoder.encode(page.path("nextCursor").asText(), UTF_8));
      }
    }
  }

  static JsonNode succeeded(JsonNode operation) {
    if (!operation.path("state").asText().equals("succeeded")) {
      throw new IllegalStateException("an operation did not succeed: " + operation);
    }
    return operation;
  }

  private List<JsonNode> await(List<Supplier<JsonNode>> commands) {
    List<JsonNode> results = new ArrayList<>();
    commands.forEach(command -> world.spawn("cli", () -> results.add(command.get()), () -> {}));
    world.runUntil("the commands ending", () -> results.size() == commands.size());
    return results;
  }

  private JsonNode follow(JsonNode started) {
    String path = "/v1/operations/" + started.path("id").asText();
    Duration pause = FASTEST;
    int seen = 0;
    while (true) {
      JsonNode operation = send("GET", path, Map.of());
      int news = send("GET", path + "/events?after=" + seen, Map.of()).path("events").size();
      if (!operation.path("state").asText().equals("running")) {
        return succeeded(operation);
      }
      seen += news;
      pause =
          news > 0 ? FASTEST : Durations.clamp(pause.plus(pause.dividedBy(4)), FASTEST, SLOWEST);
      world.scheduler().sleep(pause);
    }
  }

  private JsonNode send(String method, String path, Object body) {
    var headers = Map.of("authorization", bearer, "idempotency-key", world.platform().newId());
    String text = method.equals("GET") ? "" : Json.write(body);
    return accepted(world.api().callApart(method, path, headers, text).orElseThrow());
  }

  private static JsonNode accepted(Api.Reply reply) {
    if (reply.status() >= 300) {
      throw new IllegalStateException("a request was refused: " + reply.body());
    }
    return reply.body();
  }
}
