package dev.baton.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.benchmark.lambda.Stack;
import dev.baton.bundle.contract.file.BundleFile;
import dev.baton.deploy.contract.Kinds;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Order;
import dev.baton.standin.gce.ComputeApi;
import dev.baton.standin.gce.ComputeModel;
import dev.baton.standin.gce.ComputeState;
import dev.baton.standin.http.ApiServer;
import dev.baton.standin.http.LoopbackServer;
import dev.baton.standin.model.MachinesApi;
import dev.baton.standin.model.MemoryRegistry;
import dev.baton.standin.model.Options;
import dev.baton.standin.model.SimulatedHosts;
import dev.baton.terraform.contract.model.Upload;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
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
import java.util.Random;
import java.util.UUID;

/** For each function, work at the limits that the API states, and the stand-ins that it needs. */
final class HeaviestWork implements AutoCloseable {
  private static final int MACHINES = 200;
  private static final int VMS = 1000;
  private static final int OPERATIONS = 500;
  private static final Duration PATIENCE = Duration.ofMinutes(20);

  private final HttpClient http = HttpClient.newHttpClient();
  private final MemoryRegistry registry = new MemoryRegistry();
  private final DevRig rig;
  private final Stack stack;
  private final LoopbackServer fly;
  private final LoopbackServer google;

  HeaviestWork(DevRig rig, Stack stack) throws IOException {
    this.rig = rig;
    this.stack = stack;
    InstantSource clock = InstantSource.system();
    var options = new Options(Stack.TOKEN, false, Duration.ZERO);
    fly =
        ApiServer.serve(
            new MachinesApi(clock, new Random(1), registry, new SimulatedHosts(clock), options));
    var compute = new ComputeModel(new ComputeState(), clock, new Random(1));
    compute.habits().anyGroup = true;
    compute.habits().grantAfter = Duration.ofSeconds(1);
    google = new LoopbackServer(0, ApiServer.handler(new ComputeApi(compute, Stack.TOKEN)::handle));
  }

  String fly() {
    return fly.url().toString();
  }

  String google() {
    return google.url().toString();
  }

  /** Works the API and each queue's function. */
  void send(URI api) throws IOException, InterruptedException {
    rig.set("BATON_URL", api.toString());
    rig.set("BATON_TOKEN", Stack.TOKEN);
    adopt("large", Upload.MAX_BYTES);
    backend();
    deploy();
    rig.json(
        "capacity request large --project ml-lab --zone us-east1-b --mig gpus --run-for 1h --vms %d"
            .formatted(VMS)
            .split(" "));
    boxes();
  }

  /** Leaves as many operations due as a status lists, for the scheduled functions to find. */
  void crowd() {
    Platform platform =
        new Platform(
            stack.store(),
            Map.of(Kinds.QUEUE, (body, delay) -> {}),
            InstantSource.offset(InstantSource.system(), Duration.ofHours(-1)),
            new Random(1),
            (level, message) -> System.err.println(message));
    for (int index = 0; index < OPERATIONS; index++) {
      String app = "app-" + index;
      var order = new Order(Kinds.DEPLOY, app, app, "admin", app, app, Json.object(), List.of());
      new Starter(platform).start(order, () -> {});
    }
  }

  @Override
  public void close() {
    fly.close();
    google.close();
  }

  private void adopt(String run, long bytes) throws IOException, InterruptedException {
    Path module = Files.createDirectory(rig.directory.resolve(run));
    Files.writeString(module.resolve("main.tf"), "resource \"terraform_data\" \"many\" {}\n");
    writeState(module.resolve("terraform.tfstate"), bytes, 1);
    rig.json("run", "adopt", run, "--module", module.toString(), "--no-check");
  }

  /** The largest body that the API takes or gives, often enough for garbage to gather. */
  private void backend() throws IOException, InterruptedException {
    adopt("small", 1000);
    String path = call("GET", "/v1/runs/small", "").at("/backend/state").asText();
    for (int serial = 2; serial < 12; serial++) {
      Path state = writeState(rig.directory.resolve("state"), Route.LARGEST_BODY_BYTES, serial);
      call("POST", path, Files.readString(state));
      call("GET", path, "");
    }
  }

  private void deploy() throws IOException, InterruptedException {
    registry.push("large:1");
    String toml = "[http_service]\ninternal_port = 8080\n[[http_service.checks]]\npath = \"/up\"\n";
    ObjectNode body = Json.object().put("app", "large").put("image", "large:1");
    body.put("flyToml", toml + "# a comment\n".repeat(80_000)).put("count", MACHINES);
    await(call("POST", "/v1/deploys", body.toString()), "\"state\":\"succeeded\"", "");
  }

  /** With no agent, these go as far as the first task for the box. */
  private void boxes() throws IOException, InterruptedException {
    String token = rig.json("box", "add", "edge", "--region", "ams").path("joinToken").asText();
    call("POST", "/v1/agent/join", Json.write(Map.of("secretSha256", Hashes.sha256(""))), token);
    ObjectNode bundle = Json.object().put("name", "large");
    ArrayNode resources = bundle.putArray("resources");
    for (int index = 0; index < BundleFile.MAX_RESOURCES; index++) {
      resources
          .addObject()
          .put("id", "d" + index)
          .put("kind", "directory")
          .put("path", "/srv/" + index);
    }
    String instance =
        "{\"name\": \"db\", \"command\": [\"/bin/db\"], \"health\": {\"path\": \"/\"}}";
    for (var request :
        Map.of(
                "/v1/boxes/edge/applies", Map.of("bundle", bundle.toString()),
                "/v1/instances", Map.of("instance", instance, "box", "edge"))
            .entrySet()) {
      await(call("POST", request.getKey(), Json.write(request.getValue())), "edge", "/events");
    }
  }

  private void await(JsonNode operation, String words, String part)
      throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    String path = "/v1/operations/" + operation.path("id").asText() + part;
    for (String seen = ""; !seen.contains(words); seen = call("GET", path, "").toString()) {
      if (seen.contains("\"state\":\"failed\"") || Instant.now().isAfter(deadline)) {
        throw new IllegalStateException("an operation of the benchmark got no further: " + seen);
      }
      Thread.sleep(1000);
    }
  }

  private JsonNode call(String method, String path, String body)
      throws IOException, InterruptedException {
    return call(method, path, body, Stack.TOKEN);
  }

  private JsonNode call(String method, String path, String body, String token)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(rig.url().resolve(path))
            .header("Authorization", "Bearer " + token)
            .header("Idempotency-Key", UUID.randomUUID().toString())
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> reply = http.send(request, HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() / 100 != 2) {
      throw new IllegalStateException(method + " " + path + " failed: " + reply.body());
    }
    return Json.parse(reply.body());
  }

  /** Many small objects, which cost a parser more than a few large ones. */
  private static Path writeState(Path file, long bytes, int serial) throws IOException {
    String head =
        """
        {"version": 4, "terraform_version": "1.6.0", "serial": %d, "lineage": "%s", "resources": [
        {"mode": "managed", "type": "terraform_data", "name": "many", "instances": [
        """
            .formatted(serial, bytes > Route.LARGEST_BODY_BYTES ? "large" : "small");
    String object = "{\"index_key\": %d, \"attributes\": {\"id\": \"%s\", \"input\": \"%2$s\"}}";
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(head);
      long written = head.length();
      for (int index = 0; written < bytes - 500; index++) {
        String next =
            (index == 0 ? "" : ",\n") + object.formatted(index, Hashes.sha256("" + index));
        out.write(next);
        written += next.length();
      }
      out.write("]}]}\n");
    }
    return file;
  }
}
