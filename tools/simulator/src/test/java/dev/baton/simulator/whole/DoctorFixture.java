package dev.baton.simulator.whole;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.notify.NotifyWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A whole control plane, and the findings of its latest examination. */
abstract class DoctorFixture {
  final WholeWorld whole = WholeWorld.seeded(1);
  final World world = whole.world();
  final NotifyWorld notify = new NotifyWorld(world).schedule();
  JsonNode checks;

  @AfterEach
  void close() {
    whole.close();
  }

  JsonNode examine() {
    List<Api.Reply> asked = new ArrayList<>();
    world.api().persist("probe", () -> world.api().post("/v1/probes", ""), asked::add);
    world.runUntil("the probes", () -> !asked.isEmpty());
    world.runFor(Duration.ofSeconds(10));
    String probe = asked.get(0).body().path("probe").asText();
    read(probe);
    return world.api().get("/v1/probes/" + probe).body();
  }

  void read(String probe) {
    checks = world.api().get("/v1/probes/" + probe + "/checks").body().path("checks");
  }

  void says(String name, String status, String... words) {
    JsonNode check =
        checks
            .valueStream()
            .filter(it -> it.path("name").asText().equals(name))
            .findFirst()
            .orElseThrow(() -> new AssertionError("no check " + name + " in " + checks));
    assertThat(check.path("status").asText()).as("%s", check).isEqualTo(status);
    assertThat(check.has("fix")).isEqualTo(status.equals("broken") || status.equals("warning"));
    List.of(words).forEach(word -> assertThat(check.toString()).contains(word));
  }

  void deploy() {
    whole.deploys().push("shop:a", true, Duration.ofSeconds(2));
    whole.deploys().deploy(Ask.of("shop:a", 1));
  }
}
