package dev.baton.simulator.whole;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.simulator.Api;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.terraform.SimulatedFolder;
import dev.baton.simulator.terraform.SimulatedState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WholeWorldTest {
  private static final String BUNDLE =
      """
      {"name": "base", "resources": [{"id": "conf", "kind": "file", "path": "/etc/conf", "content": "a"}]}\
      """;
  private static final String INSTANCE =
      """
      {"name": "db", "command": ["/bin/db"], "snapshotEvery": "off", "retain": "30m"}\
      """;

  @Test
  void allFiveKindsRunSideBySide() {
    try (WholeWorld whole = WholeWorld.seeded(1)) {
      Fleet fleet = whole.fleet();
      whole.moves().addBox("east", "ams", false);
      whole.moves().addBox("west", "ams", true);
      whole.bundles().addBox("edge");
      whole.deploys().push("shop:a", true, Duration.ofSeconds(2));
      var instance = Json.object().put("instance", INSTANCE).put("box", "east");
      fleet.finish(fleet.request("POST", "/v1/instances", instance));
      List<JsonNode> ended = new ArrayList<>();
      SimulatedFolder folder = whole.runs().applied(SimulatedState.of("one", 7, 3));

      folder.run("lab", "adoptions", folder.adoption().put("ttl", "1h"), ended::add);
      List<Api.Reply> started =
          List.of(
              fleet.request("POST", "/v1/deploys", Ask.of("shop:a", 2).body()),
              fleet.request("POST", "/v1/boxes/edge/applies", Json.object().put("bundle", BUNDLE)),
              fleet.request("POST", "/v1/instances/db/moves", Json.object().put("to", "west")),
              whole.capacity().request(CapacityWorld.ask("train")));
      whole.world().runFor(Duration.ofMinutes(1));
      whole.capacity().google().freeCapacity();
      started.forEach(reply -> ended.add(fleet.finish(reply)));
      whole.world().runToRest();

      assertThat(ended).map(it -> it.path("state").asText()).hasSize(5).containsOnly("succeeded");
      assertThat(whole.runs().cloud().objects()).isEmpty();
    }
  }
}
