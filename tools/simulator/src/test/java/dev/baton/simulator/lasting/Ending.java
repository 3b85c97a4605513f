package dev.baton.simulator.lasting;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.state.Run;
import dev.baton.simulator.Api;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.notify.NotifyWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Does what a person would to see a fixture's operations to their ends. Old sets rely on it. */
final class Ending {
  private Ending() {}

  /** Returns who had to do what, and then what came of it. */
  static List<String> play(Estate estate, List<String> operations) {
    List<String> lines = new ArrayList<>();
    estate.whole.runs().checker().condemn("lab");
    estate.world.runFor(Duration.ofMinutes(10));
    NotifyWorld notifier = new NotifyWorld(estate.world);
    notifier.pass();
    estate.world.runFor(Duration.ofSeconds(30));
    notifier.received().stream()
        .filter(it -> it.type().equals("operation.failed"))
        .forEach(it -> lines.add(it.target().host() + " is told of a failure"));
    for (Run run : estate.inFlight()) {
      if (run.kind().name().equals("run-lock")) {
        String path = "/v1/runs/" + run.pin().resource().replaceFirst(".*/", "") + "/unlock";
        lines.add("unlock: " + estate.post(path, Estate.with("id", "mine")).status());
      } else if (run.kind().name().equals("deploy")) {
        String path = "/v1/operations/" + run.id() + "/approve";
        lines.add("approve: " + estate.post(path, Json.object()).status());
      }
    }
    for (JsonNode app : estate.get("/v1/apps").body().path("apps")) {
      if (app.has("freeze")) {
        String name = app.path("app").asText();
        Api.Reply deploy =
            estate.post("/v1/deploys", Ask.of("shop:a", 1).with("app", name).body(), "frozen");
        lines.add("a deploy of " + name + ": " + deploy.code());
      }
    }
    estate.whole.capacity().google().freeCapacity();
    estate.world.runUntil("every end", () -> estate.inFlight().isEmpty());
    estate.boxes.values().forEach(box -> assertThat(box.refusal()).isEmpty());
    estate.world.runToRest();
    lines.addAll(estate.summary(operations));
    return lines;
  }
}
