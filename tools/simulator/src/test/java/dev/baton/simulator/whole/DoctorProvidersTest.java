package dev.baton.simulator.whole;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.capacity.CapacityHandler;
import dev.baton.capacity.google.AccessTokens;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.capacity.google.GoogleTransport;
import dev.baton.deploy.DeployHandler;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.deploy.fly.FlyTransport;
import dev.baton.shared.Json;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.secrets.Credentials;
import dev.baton.shared.secrets.Secrets;
import dev.baton.shared.secrets.SecretsException;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.terraform.SimulatedFolder;
import dev.baton.simulator.terraform.SimulatedState;
import dev.baton.terraform.TerraformHandler;
import dev.baton.terraform.port.Launcher;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the functions find when they try their providers. */
class DoctorProvidersTest extends DoctorFixture {
  private final Map<String, String> secrets = new HashMap<>();

  @Test
  void whatATeamDoesNotUseIsNoFault() {
    plugFly(401);
    plugGoogle(401);
    switchRunnerOff();
    world.runFor(Duration.ofMinutes(2));

    examine();

    assertThat(checks.findValuesAsText("fix")).isEmpty();
    says("credentials/fly", "skipped", "not in use");
    says("credentials/google", "skipped", "not in use");
    says("runner", "skipped", "switched off");
  }

  @Test
  void aFlyTokenIsTriedEvenBeforeTheFirstDeploy() {
    examine();
    says("credentials/fly", "ok", "accepted");

    secrets.put(Credentials.FLY, "fm2_revoked");
    plugFly(401);
    examine();

    says("credentials/fly", "broken", "401", "baton credential set fly");
    assertThat(checks.toString()).doesNotContain("fm2_revoked");
  }

  @ParameterizedTest
  @CsvSource({
    "'', 200, broken, no token is stored",
    "fm2_token, 403, broken, refused (app shop)",
    "fm2_token, 404, warning, no app shop",
    "fm2_token, 503, warning, could not be tried"
  })
  void aFlyTokenThatNoLongerServesAnApp(String token, int answer, String status, String words) {
    deploy();
    Optional.of(token)
        .filter(it -> !it.isEmpty())
        .ifPresent(it -> secrets.put(Credentials.FLY, it));
    plugFly(answer);

    examine();

    says("credentials/fly", status, words);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 200, broken, none are stored",
    "ya29.expired, 401, broken, baton credential set google",
    "ya29.token, 503, warning, could not be tried"
  })
  void googleCredentialsThatNoLongerServeARequest(
      String stored, int answer, String status, String words) {
    whole.capacity().request(CapacityWorld.ask("train"));
    world.runFor(Duration.ofMinutes(1));
    Optional.of(stored)
        .filter(it -> !it.isEmpty())
        .ifPresent(it -> secrets.put(Credentials.GOOGLE, it));
    plugGoogle(answer);

    examine();

    says("credentials/google", status, words);
  }

  @Test
  void aRunWithNoRunner() {
    List<JsonNode> ended = new ArrayList<>();
    SimulatedFolder folder = whole.runs().applied(SimulatedState.of("one", 7, 3));
    folder.run("lab", "adoptions", folder.adoption(), ended::add);
    world.runUntil("the adoption", () -> !ended.isEmpty());
    switchRunnerOff();

    examine();

    says("runner", "broken", "lab cannot be checked or destroyed", "RunnerImage");
  }

  @Test
  void aFunctionThatCannotReadItsSecret() {
    Secrets denied =
        name -> {
          throw new SecretsException("could not read " + name, new IOException());
        };
    world.plug(
        "deploy",
        new DeployHandler(
            world.platform(), Workers.ANONYMOUS, new FlyAccess(answering(200), denied)));

    examine();

    says("credentials/fly", "broken", "could not read fly/token");
    says("queue/deploy", "ok");
  }

  private void switchRunnerOff() {
    Launcher off =
        new Launcher() {
          @Override
          public void launch(String job, String token) {
            throw new AssertionError("a probe starts no job");
          }

          @Override
          public Sighting look(String job) {
            return new Sighting(Presence.UNHEARD_OF, null);
          }

          @Override
          public void stop(String job) {}

          @Override
          public boolean isSwitchedOff() {
            return true;
          }
        };
    world.plug(
        "terraform",
        new TerraformHandler(
            world.platform(), Workers.ANONYMOUS, world.blobs(), off, whole.runs().cloud()));
  }

  private void plugFly(int status) {
    FlyAccess access = new FlyAccess(answering(status), this::secret);
    world.plug("deploy", new DeployHandler(world.platform(), Workers.ANONYMOUS, access));
  }

  private static FlyTransport answering(int status) {
    return (call, timeout) -> {
      String echo =
          Json.object().put("error", "no: " + call.headers().get("authorization")).toString();
      return new FlyTransport.Reply(status, echo, null);
    };
  }

  private void plugGoogle(int status) {
    GoogleTransport wire =
        (call, timeout) -> new GoogleTransport.Reply(status, "{\"error\": {\"message\": \"no\"}}");
    AccessTokens tokens = new AccessTokens(this::secret, Map.of(), wire, world.scheduler());
    GoogleAccess access = new GoogleAccess(URI.create("stand-in:/compute/v1/"), wire, tokens);
    world.plug("capacity", new CapacityHandler(world.platform(), Workers.ANONYMOUS, access));
  }

  private Optional<String> secret(String name) {
    return Optional.ofNullable(secrets.get(name));
  }
}
