package dev.baton.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fuzz.Parser;
import dev.baton.shared.Json;
import dev.baton.shared.http.Fields;
import java.util.List;

/** A request's query, and after a line break its body. */
public final class FuzzedRequests {
  private FuzzedRequests() {}

  public static Parser parser() {
    return Parser.ofText(
        "request",
        FuzzedRequests::read,
        List.of(
            "app=shop&since=2026-01-02T15%3A04%3A05Z&brief\n{\"a\": [1.5, \"\\u00e9\", null]}"));
  }

  private static void read(String text) {
    String[] parts = (text + "\n").split("\n", 2);
    var event =
        new HttpEvent(
            APIGatewayV2HTTPEvent.builder()
                .withRawQueryString(parts[0])
                .withBody(parts[1])
                .build());
    event.query();
    String stored = Json.write(Fields.parseDocument(event.body(1 << 20), "the body"));
    assertThat(Json.read(stored, JsonNode.class)).isNotNull();
  }
}
