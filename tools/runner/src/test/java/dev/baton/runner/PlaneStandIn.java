package dev.baton.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.baton.shared.Json;
import dev.baton.terraform.contract.file.Parts;
import dev.baton.terraform.contract.model.Assignment;
import dev.baton.terraform.contract.model.Download;
import dev.baton.terraform.contract.model.Links;
import dev.baton.terraform.contract.model.Report;
import dev.baton.terraform.contract.model.State;
import dev.baton.terraform.contract.model.Upload;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A stand-in for the control plane, its blob store and STS, which can be told to fail. */
final class PlaneStandIn implements AutoCloseable {
  static final String TOKEN = "job-1.0123456789abcdef";

  final Map<String, String> module = new HashMap<>(Map.of("main.tf", ""));
  final Map<String, String> env = new HashMap<>();
  final Map<String, String> secretEnv = new HashMap<>();
  String directory = ".";
  String variables = "{}";
  String state = "";
  boolean destroy = true;
  boolean acceptGone;
  String roleArn;
  Duration timeout = Duration.ofMinutes(5);

  final List<String> calls = new CopyOnWriteArrayList<>();
  final List<JsonNode> begins = new CopyOnWriteArrayList<>();
  final List<String> lines = new CopyOnWriteArrayList<>();
  final List<String> saved = new CopyOnWriteArrayList<>();
  volatile Report report;
  volatile boolean closed;

  private final HttpServer server;
  private final Map<String, byte[]> blobs = new ConcurrentHashMap<>();
  private final Map<String, Queue<Answer>> faults = new ConcurrentHashMap<>();
  private long heard;
  private int sessions;

  private record Answer(int status, byte[] body, int promisedBytes) {
    Answer(int status, byte[] body) {
      this(status, body, body.length);
    }

    static Answer ok(Object body) {
      return new Answer(200, Json.write(body).getBytes(UTF_8));
    }

    static Answer error(int status, String code) {
      Object error = Map.of("error", Map.of("code", code, "message", "it says " + code));
      return new Answer(status, Json.write(error).getBytes(UTF_8));
    }
  }

  PlaneStandIn() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Fails the next call of a route, or of {@code blobs} or {@code sts}, with no effect. */
  void failOnce(String route, int status, String code) {
    answerOnce(route, Answer.error(status, code));
  }

  /** Has the next call of a route break off after what looks like a success, with no effect. */
  void cutShortOnce(String route) {
    answerOnce(route, new Answer(200, "{}".getBytes(UTF_8), 100));
  }

  private void answerOnce(String route, Answer answer) {
    faults.computeIfAbsent(route, unused -> new ConcurrentLinkedQueue<>()).add(answer);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String asked = exchange.getRequestURI().getPath();
      String[] path = (asked.equals("/") ? "/sts" : asked.replace("/v1/runner", "")).split("/");
      byte[] body = exchange.getRequestBody().readAllBytes();
      calls.add(path[1]);
      Answer answer = faults.getOrDefault(path[1], new ConcurrentLinkedQueue<>()).poll();
      if (answer == null) {
        answer =
            switch (path[1]) {
              case "blobs" -> new Answer(200, blobs.computeIfAbsent(path[2], unused -> body));
              case "sts" -> session();
              default -> route(exchange, path[1], Json.parse(new String(body, UTF_8)));
            };
      }
      exchange.sendResponseHeaders(answer.status(), answer.promisedBytes());
      exchange.getResponseBody().write(answer.body());
      exchange.getResponseBody().flush();
    }
  }

  private Answer route(HttpExchange exchange, String route, JsonNode body) throws IOException {
    if (closed
        || !("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      return Answer.error(401, "unauthenticated");
    }
    switch (route) {
      case "begin" -> {
        begins.add(body);
        return Answer.ok(assignment());
      }
      case "uploads" -> {
        List<URI> urls = urls(List.of(Json.read(body.path("parts"), String[].class)));
        return Answer.ok(new Links(urls, urls));
      }
      case "progress" -> {
        if (body.path("sequence").asLong() > heard) {
          heard = body.path("sequence").asLong();
          body.path("lines").forEach(line -> lines.add(line.asText()));
        }
      }
      case "state" ->
          saved.add(new String(blobs.get(Json.read(body, State.class).file().sha256()), UTF_8));
      case "report" -> report = Json.read(body, Report.class);
      default -> {}
    }
    return Answer.ok(Map.of());
  }

  /** Each session is over two seconds from now. */
  private Answer session() {
    sessions++;
    String xml =
        """
        <AssumeRoleResponse><AssumeRoleResult><Credentials>
        <AccessKeyId>ASIA%d</AccessKeyId><SecretAccessKey>role-secret-%d</SecretAccessKey>
        <SessionToken>role-token-%d</SessionToken><Expiration>%s</Expiration>
        </Credentials></AssumeRoleResult></AssumeRoleResponse>
        """
            .formatted(sessions, sessions, sessions, Instant.now().plusSeconds(2));
    return new Answer(200, xml.getBytes(UTF_8));
  }

  private Assignment assignment() throws IOException {
    return new Assignment(
        "shop",
        "lab",
        destroy,
        acceptGone,
        offer(Zips.of(module)),
        directory,
        offer(variables.getBytes(UTF_8)),
        offer(state.getBytes(UTF_8)),
        env,
        secretEnv,
        roleArn,
        timeout);
  }

  private Download offer(byte[] bytes) throws IOException {
    Upload file = Parts.describe(new ByteArrayInputStream(bytes), "a file");
    blobs.put(file.sha256(), bytes);
    return new Download(file, urls(file.parts()));
  }

  private List<URI> urls(List<String> parts) {
    List<URI> urls = new ArrayList<>();
    parts.forEach(part -> urls.add(URI.create(url() + "/blobs/" + part)));
    return urls;
  }
}
