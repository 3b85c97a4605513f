package dev.baton.local.google;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.capacity.contract.Kinds;
import dev.baton.capacity.contract.record.Capacities;
import dev.baton.capacity.contract.record.Successor;
import dev.baton.local.store.SqliteStore;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.Order;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalGoogleTest {
  @TempDir Path dir;

  @Test
  void onlyCredentialsThatAreGivenToBatonChooseGoogle() throws IOException {
    String key = Files.writeString(dir.resolve("key.json"), "{}").toString();

    assertThat(
            LocalGoogle.from(
                    Map.of("GOOGLE_APPLICATION_CREDENTIALS", key, LocalGoogle.ADDRESS, "?"))
                .isStandIn())
        .isTrue();
    assertThat(LocalGoogle.from(Map.of("BATON_GOOGLE_CREDENTIALS", key)).name())
        .isEqualTo("Google at https://compute.googleapis.com/compute/v1/");
    assertThat(
            LocalGoogle.from(
                    Map.of(
                        LocalGoogle.TOKEN,
                        "t\r\n",
                        LocalGoogle.ADDRESS,
                        "http://127.0.0.1:1/compute/v1"))
                .name())
        .isEqualTo("Google at http://127.0.0.1:1/compute/v1/");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRequestThatHasYetToReachTheStandInKeepsTheDirectoryThere(boolean replacement) {
    try (SqliteStore store = SqliteStore.open(dir.resolve("table.db"))) {
      Platform platform =
          new Platform(
              store,
              Map.of(Kinds.QUEUE, (body, delay) -> {}),
              () -> Instant.EPOCH,
              new Random(1),
              (level, text) -> {});
      LocalGoogle.from(Map.of()).connect(dir, platform);
      Table table = new Table(platform);
      new Capacities(table).list("train");
      Order order =
          new Order(
              Kinds.REQUEST, "ml", "capacity/train", "ada", "k", "f", Json.object(), List.of());
      if (replacement) {
        Row<Envelope> row = Successor.TYPE.read(table, "train");
        Successor waiting = new Successor(order, "op-1", Instant.EPOCH, null, Instant.EPOCH);
        table.write(
            row,
            new Envelope(
                Json.tree(waiting), row.value().marks(), Kinds.QUEUE, waiting.dueAt(), null));
      } else {
        new Starter(platform).start(order, () -> {});
      }
      LocalGoogle other =
          LocalGoogle.from(
              Map.of(LocalGoogle.TOKEN, "t", LocalGoogle.ADDRESS, "http://127.0.0.1:1/compute/v1"));

      assertThatThrownBy(() -> other.connect(dir, platform))
          .hasMessageContaining("the request train is live at the built-in stand-in");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "GOOGLE_OAUTH_ACCESS_TOKEN, open sesame",
    "CLOUDSDK_API_ENDPOINT_OVERRIDES_COMPUTE, http://sesame@127.0.0.1/compute/v1/",
    "CLOUDSDK_API_ENDPOINT_OVERRIDES_COMPUTE, http://127.0.0.1/sesame",
    "CLOUDSDK_API_ENDPOINT_OVERRIDES_COMPUTE, http://[::::]/compute/v1/",
    "BATON_GOOGLE_CREDENTIALS, sesame",
    "BATON_STAND_IN_GRANT_AFTER, sesame"
  })
  void aBadSettingIsNamedAndNotQuoted(String name, String value) {
    Map<String, String> env = new HashMap<>(Map.of(LocalGoogle.TOKEN, "t"));
    env.put(name, value);

    assertThatThrownBy(() -> LocalGoogle.from(env))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(name)
        .hasMessageNotContaining("sesame");
  }
}
