package dev.baton.acceptance.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.acceptance.support.ClosedPort;
import dev.baton.acceptance.support.ScriptedServer;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.deploy.fly.FlyClient;
import dev.baton.deploy.fly.FlyTransport;
import dev.baton.deploy.fly.Pacer;
import dev.baton.shared.aws.SsmSecrets;
import dev.baton.shared.secrets.Secrets;
import dev.baton.shared.secrets.SecretsException;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SsmSecretsTest {
  private final ParameterStoreStandIn ssm = new ParameterStoreStandIn();
  private Instant now = Instant.parse("2030-01-01T12:00:00Z");
  private ScriptedServer server;
  private Secrets secrets;

  @BeforeEach
  void start() throws IOException {
    server = new ScriptedServer(ssm);
    secrets = SsmSecrets.from(server.clients(), "/baton/", () -> now);
    ssm.parameters.put("/baton/fly/token", "first");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void readsTheDecryptedValueUnderItsPrefix() {
    ssm.parameters.put("/baton/other", "another");

    assertThat(secrets.get("fly/token")).contains("first");
    assertThat(secrets.get("other")).contains("another");
  }

  @Test
  void seesARotationAfterFiveMinutes() {
    secrets.get("fly/token");
    ssm.parameters.put("/baton/fly/token", "second");

    now = now.plusSeconds(299);
    assertThat(secrets.get("fly/token")).contains("first");
    assertThat(ssm.reads).hasValue(1);

    now = now.plusSeconds(1);
    assertThat(secrets.get("fly/token")).contains("second");
  }

  @Test
  void seesARotationAtOnceWhenFlyRefusesTheOldToken() {
    FlyTransport fly =
        (call, timeout) ->
            new FlyTransport.Reply(
                call.headers().containsValue("Bearer second") ? 200 : 401, "[]", null);
    FlyClient client =
        new FlyClient(
            new FlyAccess(fly, secrets),
            "shop",
            new Pacer(new HashMap<>()),
            () -> now,
            now.plusSeconds(20));
    secrets.get("fly/token");
    ssm.parameters.put("/baton/fly/token", "second");

    assertThatThrownBy(client::list).hasMessageContaining("401");
    assertThat(client.list()).isEmpty();
  }

  @Test
  void seesANewSecretAtOnce() {
    assertThat(secrets.get("new")).isEmpty();

    ssm.parameters.put("/baton/new", "value");

    assertThat(secrets.get("new")).contains("value");
  }

  @Test
  void aDeniedReadIsAFaultAndNeitherAnAbsenceNorAnOldValue() {
    secrets.get("fly/token");
    now = now.plusSeconds(300);
    ssm.denied = true;

    assertThatThrownBy(() -> secrets.get("fly/token"))
        .isInstanceOf(SecretsException.class)
        .hasMessageContaining("/baton/fly/token");
  }

  @Test
  void anUnreachableServerIsAFault() throws IOException {
    try (var closed = new ClosedPort()) {
      Secrets unreachable = SsmSecrets.from(closed.clients(), "/baton/", () -> now);

      assertThatThrownBy(() -> unreachable.get("fly/token")).isInstanceOf(SecretsException.class);
    }
  }
}
