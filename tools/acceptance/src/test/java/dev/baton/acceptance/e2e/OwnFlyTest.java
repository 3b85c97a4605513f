package dev.baton.acceptance.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.support.Dynalite;
import dev.baton.acceptance.support.ElasticMq;
import dev.baton.standin.http.ApiServer;
import dev.baton.standin.http.LoopbackServer;
import dev.baton.standin.model.MachineView;
import dev.baton.standin.model.MachinesApi;
import dev.baton.standin.model.MemoryRegistry;
import dev.baton.standin.model.Options;
import dev.baton.standin.model.Request;
import dev.baton.standin.model.Response;
import dev.baton.standin.model.SimulatedHosts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's own fly.toml, deployed to a Machines API that the test serves. */
class OwnFlyTest {
  private static final String SECRET = "fm2_c2VjcmV0LXRva2Vu";
  private static final String TOKEN = "FlyV1 " + SECRET;
  private static final String FLY_TOML =
      """
      app = "orders"
      primary_region = "ams"

      [build]
      image = "registry.example.com/orders:7"

      [env]
      MODE = "live"

      [http_service]
      internal_port = 3000
      force_https = true

      [[http_service.checks]]
      path = "/health"
      interval = "1s"
      timeout = "1s"
      """;

  @TempDir Path home;
  private final MemoryRegistry registry = new MemoryRegistry();
  private final String digest = registry.push("registry.example.com/orders:7");
  private final MachinesApi fly =
      new MachinesApi(
          InstantSource.system(),
          new SplittableRandom(1),
          registry,
          new SimulatedHosts(InstantSource.system()),
          new Options(TOKEN, true, Duration.ZERO));

  @BeforeEach
  void writeFlyToml() throws Exception {
    Files.writeString(home.resolve("fly.toml"), FLY_TOML);
  }

  @Test
  void deploysThroughTheGivenAddressAndWritesTheTokenNowhere() throws Exception {
    try (LoopbackServer flaps = ApiServer.serve(fly);
        Dev dev = new Dev(home)) {
      Baton server =
          dev.start(Map.of("FLY_API_TOKEN", TOKEN, "FLY_FLAPS_BASE_URL", flaps.url() + "/"));
      assertThat(server.json().path("fly").asText()).isEqualTo("Fly at " + flaps.url());

      dev.baton("deploy", "--count", "2", "--settle", "0s").exits(0);
      dev.baton("status", "orders", "--json").exits(0);
      // Killed, so that the database's log is still there to be searched.
      server.kill();

      assertTwoMachinesServe();
      assertThat(dev.dir.resolve("stand-in")).doesNotExist();
    }
    try (Stream<Path> walk = Files.walk(home)) {
      List<Path> files = walk.filter(Files::isRegularFile).toList();
      assertThat(files).anyMatch(it -> it.endsWith("baton.db"));
      assertThat(files).allSatisfy(it -> assertThat(it).content(ISO_8859_1).doesNotContain(SECRET));
    }
  }

  @Test
  void underAwsADeployThatIsKilledInsideACreateFinishes() throws Exception {
    try (Dynalite dynamo = Dynalite.start();
        ElasticMq sqs = ElasticMq.start();
        Dev dev = new Dev(home);
        var flaps = new LoopbackServer(0, ApiServer.handler(killingAtFirstCreate(dev)))) {
      var env =
          Map.of(
              "FLY_API_TOKEN", TOKEN,
              "FLY_FLAPS_BASE_URL", flaps.url().toString(),
              "AWS_ENDPOINT_URL_DYNAMODB", dynamo.endpoint().toString(),
              "AWS_ENDPOINT_URL_SQS", sqs.endpoint().toString());
      Baton killed = dev.start(env, "--aws");
      Baton deploy = dev.baton("deploy", "--count", "2", "--settle", "0s", "--json");
      killed.exits(137);

      dev.start(env, "--aws");

      JsonNode operation = deploy.exits(0).json();
      assertThat(operation.path("state").asText()).isEqualTo("succeeded");
      assertThat(deploy.output()).contains("Resumed");
      assertTwoMachinesServe();
      assertThat(dev.dir.resolve("baton.db")).doesNotExist();
      assertThat(dev.awsCalls.used("DeployFunction"))
          .contains("sqs:SendMessage on DeployQueue.Arn");
    }
  }

  /** The machine is made, and the worker that asked for it never hears so. */
  private Function<Request, Response> killingAtFirstCreate(Dev dev) {
    AtomicBoolean killed = new AtomicBoolean();
    return request -> {
      Response response = ApiServer.answer(fly, request);
      if (!fly.machines("orders").isEmpty() && !killed.getAndSet(true)) {
        dev.server().kill();
      }
      return response;
    };
  }

  private void assertTwoMachinesServe() {
    assertThat(fly.machines("orders"))
        .hasSize(2)
        .allMatch(MachineView::routed)
        .allMatch(machine -> machine.digest().equals(digest));
  }
}
