package dev.baton.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import java.time.Duration;
import java.util.List;

/** Asks a control plane to change its state, as often as that takes. */
public record Plane(Remote remote) {
  private static final Duration FIRST_WAIT = Duration.ofMillis(50);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  /** Lets it work again. Returns the last reply, which says whether that raised its numbers. */
  public JsonNode resume(boolean restored, boolean discardExport) {
    ObjectNode word = Json.object().put("restored", false).put("discardExport", discardExport);
    // Said once: said again to a plane that has just resumed, it would halt it anew.
    JsonNode first = ask("resume", word.deepCopy().put("restored", restored));
    if (isIn(first, "running")) {
      return first;
    }
    remote.say("Raising every generation, fence and epoch");
    return ((ObjectNode) until("resume", word, "running")).put("raises", true);
  }

  /** Undoes an import. */
  public JsonNode clear() {
    return until("clear", Json.object(), "running");
  }

  /** The plane's state if the request would be accepted, and otherwise the refusal. */
  public JsonNode rehearse(String verb, ObjectNode body) {
    return ask(verb, body.deepCopy().put("dryRun", true));
  }

  JsonNode until(String verb, JsonNode body, String... states) {
    JsonNode plane = ask(verb, body);
    Duration wait = FIRST_WAIT;
    while (!isIn(plane, states)) {
      remote.pause(wait);
      if (wait.compareTo(Duration.ofMillis(800)) == 0) {
        remote.say("Waiting for work in hand to end, which on AWS takes about a minute");
      }
      wait = Durations.clamp(wait.multipliedBy(2), FIRST_WAIT, LONGEST_WAIT);
      plane = ask(verb, body);
    }
    return plane;
  }

  public static boolean isIn(JsonNode plane, String... states) {
    return List.of(states).contains(plane.path("state").asText());
  }

  private JsonNode ask(String verb, JsonNode body) {
    return remote.call("POST", "/v1/plane/" + verb, body, "state");
  }
}
