package dev.baton.acceptance.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.acceptance.support.Project;
import dev.baton.shared.Json;
import dev.baton.standin.StandIn;
import dev.baton.standin.http.Upstream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Deploys the example on two machines, and now and then rolls it back. */
final class Deploys implements Lane {
  private static final String APP = "hello";

  private final Estate estate;
  private final Client client;
  private final Path config;
  private final Traffic traffic = new Traffic(this::visit);
  private StandIn fly;
  private int port;

  Deploys(Estate estate, Client client) {
    this.estate = estate;
    this.client = client;
    this.config = estate.home.resolve("fly.toml");
  }

  @Override
  public void open() throws Exception {
    // On a busy machine a check of 1 s fails, and takes a sound machine out of the proxy.
    String example = Files.readString(Project.root().resolve("examples/hello/fly.toml"));
    Files.writeString(config, example.replace("timeout = \"1s\"", "timeout = \"10s\""));
    deploy(0);
    fly = StandIn.startOrAttach(estate.dev().dir.resolve("stand-in"));
    port = fly.appUrl(APP).getPort();
    traffic.start();
  }

  @Override
  public void round(Wave wave, Random random) throws Exception {
    if (wave.number() > 1 && random.nextInt(4) == 0) {
      client.operate("rollback", APP, "--settle", "1s");
    } else {
      deploy(wave.number());
    }
    String image = client.read("status", APP).at("/release/image").asText();
    String answer = get(port, "/", Map.of());
    assertThat(answer).startsWith("hello " + image.replaceFirst(".*?:(\\w+).*", "$1") + " ");
  }

  @Override
  public List<Finding> leftovers() throws Exception {
    var login = Map.of("Authorization", List.of("Bearer " + fly.token()));
    String listed = get(fly.baseUrl().getPort(), "/v1/apps/" + APP + "/machines", login);
    return Checks.machines(client.read("status", APP), Json.parse(listed));
  }

  @Override
  public int requests() {
    return traffic.sent();
  }

  @Override
  public List<String> failures() {
    return traffic.failures();
  }

  @Override
  public void close() {
    traffic.close();
  }

  private void deploy(int version) throws Exception {
    String image = "baton-example/hello:v" + version;
    client.operate(
        "deploy", "-c", config.toString(), "--image", image, "--count", "2", "--settle", "1s");
  }

  private void visit() throws IOException {
    get(port, "/", Map.of());
  }

  private static String get(int port, String path, Map<String, List<String>> headers)
      throws IOException {
    var reply = Upstream.send(port, "GET", path, headers, new byte[0], Duration.ofMinutes(2));
    String body = UTF_8.decode(reply.body()).toString();
    if (reply.status() != 200) {
      throw new IOException("status " + reply.status() + ": " + body);
    }
    return body;
  }
}
