package dev.baton.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.standin.http.LoopbackServer;
import dev.baton.standin.http.Upstream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The calls that the demo makes to its control plane. None is retried. */
final class Api {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final int port;
  private final String token;
  private final Map<String, List<String>> headers;

  private Api(URI url, String token) {
    this.port = url.getPort();
    this.token = token;
    this.headers =
        Map.of(
            "Authorization", List.of("Bearer " + token),
            "Content-Type", List.of("application/json"));
  }

  static Api from(Path envFile) throws IOException {
    List<String> lines = Files.readAllLines(envFile);
    return new Api(URI.create(value(lines, "BATON_URL")), value(lines, "BATON_TOKEN"));
  }

  /** Returns the id of the operation. */
  String deploy(JsonNode request) throws IOException {
    return send("POST", "/v1/deploys", Json.write(request)).path("id").asText();
  }

  JsonNode get(String path) throws IOException {
    return send("GET", path, "");
  }

  JsonNode post(String path, JsonNode body) throws IOException {
    return send("POST", path, Json.write(body));
  }

  /** What the CLI needs to reach it. */
  Map<String, String> environment() {
    return Map.of("BATON_URL", url().toString(), "BATON_TOKEN", token);
  }

  URI url() {
    return LoopbackServer.url(port);
  }

  JsonNode operation(String id) throws IOException {
    return send("GET", "/v1/operations/" + id, "");
  }

  JsonNode events(String id) throws IOException {
    return send("GET", "/v1/operations/" + id + "/events", "").path("events");
  }

  JsonNode awaitEnd(String id, Patience patience) throws IOException, InterruptedException {
    return patience.await(
        id + " to end", () -> Optional.of(operation(id)).filter(it -> !isRunning(it)));
  }

  static boolean isRunning(JsonNode operation) {
    return operation.path("state").asText().equals("running");
  }

  /** The state of an operation that did not succeed, and the reason that it gives. */
  static String outcome(JsonNode operation) {
    return operation.path("state").asText()
        + ": "
        + operation.at("/error/message").asText(operation.at("/waiting/reason").asText());
  }

  private JsonNode send(String method, String path, String body) throws IOException {
    Upstream.Reply reply =
        Upstream.send(port, method, path, headers, body.getBytes(UTF_8), TIMEOUT);
    JsonNode document = Json.parse(UTF_8.decode(reply.body()).toString());
    if (reply.status() >= 300) {
      throw DemoCommand.failure(
          method + " " + path + ": " + document.at("/error/message").asText());
    }
    return document;
  }

  private static String value(List<String> lines, String name) {
    String start = "export " + name + "=";
    return lines.stream()
        .filter(line -> line.startsWith(start))
        .map(line -> line.substring(start.length()))
        .findFirst()
        .orElseThrow(() -> DemoCommand.failure("baton dev gave no " + name));
  }
}
