package dev.baton.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.deploy.contract.Kinds;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.deploy.fly.HttpTransport;
import dev.baton.local.ControlPlane;
import dev.baton.shared.Json;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.engine.Timing;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Item;
import dev.baton.standin.http.ApiServer;
import dev.baton.standin.http.LoopbackServer;
import dev.baton.standin.model.MachineView;
import dev.baton.standin.model.MachinesApi;
import dev.baton.standin.model.MemoryRegistry;
import dev.baton.standin.model.Options;
import dev.baton.standin.model.SimulatedHosts;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/**
 * The embedded control plane, and the Machines stand-in over HTTP with its rate limits on. Machines
 * are not processes here: each simply takes the boot time.
 */
final class Rig implements AutoCloseable {
  static final Duration BOOT = Duration.ofSeconds(10);
  static final Duration FLY_LATENCY = Duration.ofMillis(50);

  private static final String TOKEN = "benchmark";
  static final String FLY_TOML =
      """
      [http_service]
      internal_port = 8080
      [[http_service.checks]]
      path = "/up"
      interval = "5s"
      timeout = "2s"
      """;

  private final MemoryRegistry registry = new MemoryRegistry();
  private final HttpClient http = HttpClient.newHttpClient();
  private final Path directory = Files.createTempDirectory("baton-benchmark");
  private final MachinesApi fly;
  private final LoopbackServer server;
  private final ControlPlane plane;

  /**
   * One deploy.
   *
   * @param largestClaim in bytes
   * @param longestStep the longest that a worker was seen to hold the lease
   */
  record Measured(Duration took, int largestClaim, Duration longestStep) {}

  Rig() throws IOException {
    InstantSource clock = InstantSource.system();
    SimulatedHosts hosts = new SimulatedHosts(clock);
    hosts.setDefaultBehaviour(new SimulatedHosts.Behaviour(BOOT, true, Duration.ofMillis(500)));
    fly =
        new MachinesApi(
            clock,
            new Random(1),
            registry,
            hosts,
            new Options(TOKEN, true, Duration.ofMillis(200)));
    server =
        new LoopbackServer(
            0,
            ApiServer.handler(
                request -> {
                  LockSupport.parkNanos(FLY_LATENCY.toNanos());
                  return ApiServer.answer(fly, request);
                }));
    plane =
        ControlPlane.embedded(
            directory,
            new FlyAccess(new HttpTransport(server.url()), name -> Optional.of(TOKEN)),
            new Complaints());
  }

  /** Deploys a new image and waits for the end, watching the claim meanwhile. */
  Measured deploy(String app, int count, Map<String, Object> options)
      throws IOException, InterruptedException {
    String image = app + ":" + plane.platform().newId();
    registry.push(image);
    ObjectNode body = Json.object().put("app", app).put("image", image).put("flyToml", FLY_TOML);
    options.forEach((name, value) -> body.set(name, Json.tree(value)));
    return measure(app, count, "/v1/deploys", body.put("count", count));
  }

  Measured rollback(String app, int count) throws IOException, InterruptedException {
    return measure(app, count, "/v1/apps/" + app + "/rollbacks", Json.object());
  }

  private Measured measure(String app, int count, String route, JsonNode body)
      throws IOException, InterruptedException {
    long began = System.nanoTime();
    String id = start(route, body);
    int largest = 0;
    Duration longest = Duration.ZERO;
    while (true) {
      Instant now = Instant.now();
      String stored =
          plane.platform().store().get(Claim.key(Kinds.resource(app))).orElseThrow().body();
      Run run = Json.read(stored, Claim.class).run();
      if (run == null) {
        break;
      }
      largest = Math.max(largest, stored.getBytes(UTF_8).length);
      Duration held = Duration.between(run.turn().dueAt().minus(Timing.WORKER_LEASE), now);
      longest = run.turn().worker() != null && held.compareTo(longest) > 0 ? held : longest;
      Thread.sleep(20);
    }
    Duration took = Duration.ofNanos(System.nanoTime() - began);
    OperationView ended = new Operations(plane.platform()).get(id).view();
    if (ended.error() != null
        || fly.machines(app).stream().filter(MachineView::routed).count() != count) {
      throw new IllegalStateException(
          "the deploy did not leave " + count + " machines serving: " + ended);
    }
    return new Measured(took, largest, longest);
  }

  /** The whole table. */
  List<Item> items() {
    return plane.platform().store().scan(null, Integer.MAX_VALUE);
  }

  long rateLimited() {
    return fly.rateLimited();
  }

  @Override
  public void close() throws IOException {
    plane.close();
    server.close();
    Scratch.delete(directory);
  }

  private String start(String route, JsonNode body) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(plane.url().resolve(route))
            .header("authorization", "Bearer " + plane.token())
            .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
            .build();
    HttpResponse<String> reply = http.send(request, HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 202) {
      throw new IllegalStateException("the deploy was refused: " + reply.body());
    }
    return Json.parse(reply.body()).path("id").asText();
  }
}
