package dev.baton.acceptance.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.acceptance.support.ScriptedServer;
import dev.baton.shared.lambda.LambdaEnvironment;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RoleCredentialsTest {
  private static final String ADDRESS = "aws.containerCredentialsFullUri";
  private static final String KEYS =
      """
      {"AccessKeyId": "id", "SecretAccessKey": "secret", "Token": "session",
       "Expiration": "2999-01-01T00:00:00Z"}
      """;

  /** Federation with Google signs with them. */
  @Test
  void underSnapStartTheRolesKeysAreFetchedWhenNeededAndNotBefore() throws IOException {
    AtomicInteger asked = new AtomicInteger();
    try (var lambda =
        new ScriptedServer(
            exchange -> {
              asked.incrementAndGet();
              ScriptedServer.reply(exchange, 200, KEYS);
            })) {
      System.setProperty(ADDRESS, lambda.endpoint().toString());
      var role =
          new LambdaEnvironment(
                  Map.of("AWS_LAMBDA_INITIALIZATION_TYPE", "snap-start", "AWS_REGION", "eu-west-1"))
              .withRole();
      assertThat(asked).hasValue(0);

      assertThat(role.get())
          .containsEntry("AWS_REGION", "eu-west-1")
          .containsEntry("AWS_ACCESS_KEY_ID", "id")
          .containsEntry("AWS_SECRET_ACCESS_KEY", "secret")
          .containsEntry("AWS_SESSION_TOKEN", "session");
    } finally {
      System.clearProperty(ADDRESS);
    }
  }
}
