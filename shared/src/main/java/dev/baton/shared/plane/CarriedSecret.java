package dev.baton.shared.plane;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.secrets.SecretStore;
import java.util.List;

/** A secret on its way between planes. */
public record CarriedSecret(String name, String value) {
  /** Reads one from outside. A refusal never quotes the value. */
  public static CarriedSecret from(JsonNode json) {
    String name = Cargo.checkSecret(json.path("name").asText());
    String value = json.path("value").isTextual() ? json.path("value").asText() : "";
    if (value.isEmpty()
        || !UTF_8.newEncoder().canEncode(value)
        || value.getBytes(UTF_8).length > SecretStore.MAX_VALUE_BYTES) {
      throw Cargo.invalid(
          "the secret %s must be 1 to %d bytes of text"
              .formatted(name, SecretStore.MAX_VALUE_BYTES));
    }
    return new CarriedSecret(name, value);
  }

  public String checksum() {
    return Hashes.sha256(Json.write(List.of(name, value)));
  }

  @Override
  public String toString() {
    return "CarriedSecret[" + name + "]";
  }
}
