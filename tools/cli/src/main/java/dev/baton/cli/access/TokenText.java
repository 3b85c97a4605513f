package dev.baton.cli.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.output.Text;
import java.util.List;

/** Tokens, for people. */
final class TokenText {
  private TokenText() {}

  static String summary(JsonNode token) {
    return "the token %s (%s), %s"
        .formatted(
            Text.of(token, "actor"),
            Text.list(token.path("scopes")),
            token.has("expiresAt")
                ? "good until " + Text.time(token, "expiresAt")
                : "which never expires");
  }

  static String table(JsonNode tokens) {
    return Text.listing(
        tokens,
        "There are no tokens. To make one: baton token create NAME --scope APP:VERB",
        List.of("NAME", "ACTOR", "STATE", "EXPIRES", "MADE BY", "SCOPES"),
        token ->
            List.of(
                Text.of(token, "name"),
                Text.of(token, "actor"),
                Text.of(token, "state"),
                token.has("expiresAt") ? Text.time(token, "expiresAt") : "never",
                Text.of(token, "createdBy"),
                Text.list(token.path("scopes"))));
  }
}
