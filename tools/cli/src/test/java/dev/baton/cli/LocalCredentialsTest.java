package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.local.ControlPlane;
import dev.baton.local.Options;
import dev.baton.shared.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code credential set} and {@code doctor} on a local control plane with the real handlers. */
@Timeout(120)
class LocalCredentialsTest {
  private static final String GOOD = "FlyV1 fm2_the-good-one,fm2_its-discharge";

  @TempDir Path dir;
  private final List<String> authorizations = new CopyOnWriteArrayList<>();
  private HttpServer providers;
  private ControlPlane plane;
  private Shell shell;

  /** Stands in for Fly and Google alike, and takes one token. */
  @BeforeEach
  void serve() throws IOException {
    providers = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    providers.createContext(
        "/",
        exchange -> {
          String offered = exchange.getRequestHeaders().getFirst("authorization");
          authorizations.add(offered);
          exchange.sendResponseHeaders(offered.equals("Bearer " + GOOD) ? 200 : 401, -1);
          exchange.close();
        });
    providers.start();
  }

  @AfterEach
  void stop() {
    plane.close();
    providers.stop(0);
  }

  @Test
  void aNewFlyTokenWorksAtOnceAndUntilTheVariableChanges() {
    start("fm2_revoked", false);
    assertThat(shell.run("doctor").exits(1).out())
        .contains("credential set fly", "1 check failed.");

    set("fly --dry-run", GOOD).exits(0);
    shell.run("doctor").exits(1);

    assertThat(set("fly", GOOD + "\n").exits(0).out()).contains("at once").doesNotContain("fm2_");
    shell.run("doctor").exits(0);
    assertThat(shell.run("audit").exits(0).out()).contains("credential/fly");

    plane.close();
    start("fm2_revoked", false);
    shell.run("doctor").exits(0);

    plane.close();
    start("fm2_another", false);
    shell.run("doctor").exits(1);
    assertThat(authorizations).endsWith("Bearer fm2_another");
  }

  @Test
  void aStandInTakesNoCredentialAndDoctorSaysThatItIsOne() {
    start(GOOD, false);

    assertThat(set("google --json", "ya29.real").fails(3, "provider_switch").err())
        .contains("GOOGLE_OAUTH_ACCESS_TOKEN");
    assertThat(shell.run("doctor").exits(0).out())
        .containsPattern("skipped +credentials/google +the built-in stand-in");
  }

  @Test
  void aNewGoogleTokenIsTheNextOneSentAndFederationIsRefused() {
    start(GOOD, true);
    String federation =
        Json.object()
            .put("type", "external_account")
            .put("subject_token_type", "urn:ietf:params:aws:token-type:aws4_request")
            .put("audience", "//iam.googleapis.com/pool")
            .toString();

    assertThat(set("google --json", federation).fails(2, "invalid_credential").err())
        .contains("Lambda's role");
    shell.stdin = "\uFEFFya29.second\r\n".getBytes(UTF_16LE);
    shell.run("credential set google --stdin").exits(0);
    shell.time.onSleep =
        () -> {
          if (!authorizations.isEmpty()) {
            throw new Failure(Exit.DONE, "seen", "Google has been called");
          }
        };
    shell
        .run(
            "capacity request a --project ml-team --zone us-east4-a --mig gpus --vms 1 --run-for"
                + " 1h")
        .exits(0);

    assertThat(authorizations).containsOnly("Bearer ya29.second");
  }

  @Test
  void aCredentialIsNeverAnArgument() {
    start(GOOD, false);

    for (String words :
        List.of("fly fm2_mistake", "fm2_mistake --stdin", "fly --stdin fm2_mistake")) {
      assertThat(shell.run("credential set " + words).exits(2).err()).doesNotContain("fm2_");
    }
    set("fly --json", " \n").fails(2, "invalid_credential");
    set("fly --json", "a".repeat(40_000)).fails(2, "too_large");
  }

  private Shell.Result set(String words, String value) {
    shell.stdin = value.getBytes(UTF_8);
    return shell.run("credential set --stdin " + words);
  }

  private void start(String flyToken, boolean google) {
    String address = "http://127.0.0.1:" + providers.getAddress().getPort();
    Map<String, String> env =
        new HashMap<>(Map.of("FLY_API_TOKEN", flyToken, "FLY_FLAPS_BASE_URL", address));
    if (google) {
      env.put("GOOGLE_OAUTH_ACCESS_TOKEN", "ya29.first");
      env.put("CLOUDSDK_API_ENDPOINT_OVERRIDES_COMPUTE", address + "/compute/v1/");
    }
    plane = ControlPlane.start(new Options(dir, 0, false, env), (level, message) -> {});
    shell = new Shell(plane.url(), plane.token());
    shell.time.speed = 1;
  }
}
