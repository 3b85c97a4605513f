package dev.baton.simulator.bundle;

import static dev.baton.simulator.bundle.Bundles.EDGE;
import static dev.baton.simulator.bundle.Bundles.bootstrap;
import static dev.baton.simulator.bundle.Bundles.bundle;
import static dev.baton.simulator.bundle.Bundles.file;
import static dev.baton.simulator.bundle.Bundles.flag;
import static dev.baton.simulator.bundle.Bundles.permanent;
import static dev.baton.simulator.bundle.Bundles.retirement;
import static dev.baton.simulator.bundle.Bundles.retiring;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.simulator.Chaos;
import dev.baton.simulator.Seeds;
import dev.baton.simulator.World;
import dev.baton.simulator.box.SimulatedBox;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

/**
 * Rival applies, retirements and aborts under mixed faults. Then one more run must finish the job.
 */
class BundleSchedulesTest {
  @Test
  void thePromisesHoldOnEverySeed() {
    Seeds.each(100, BundleSchedulesTest::play);
  }

  private static void play(long seed) {
    try (BundleWorld bundles = new BundleWorld(seed)) {
      World world = bundles.world();
      RandomGenerator random = world.random();
      SimulatedBox edge = bundles.addBox(EDGE);
      SimulatedBox home = random.nextBoolean() ? edge : bundles.addBox("core");
      edge.files().write("/etc/theirs", "not Baton's");
      bundles.run(EDGE, "applies", bootstrap());
      bundles.run(home.name(), "applies", permanent());
      bundles.planes().add(edge, "foundation/temp");
      bundles.planes().add(home, "control/plane");
      world.faults().add(new Chaos(random));
      for (int turn = 0; turn < 6; turn++) {
        act(bundles, edge, home);
        world.runFor(Duration.ofMillis(random.nextLong(random.nextBoolean() ? 3_000 : 90_000)));
      }
      world.runFor(Duration.ofMinutes(3));
      world.faults().clear();
      world.runToRest();
      finishTheJob(bundles, edge, home);
    }
  }

  private static void act(BundleWorld bundles, SimulatedBox edge, SimulatedBox home) {
    World world = bundles.world();
    switch (world.random().nextInt(8)) {
      case 0, 1, 2 ->
          send(bundles, EDGE, "retirements", retirement().put("successorBox", home.name()));
      case 3 ->
          send(
              bundles,
              home.name(),
              "retirements",
              retiring(bundle("control"), "plane", "foundation/temp").put("successorBox", EDGE));
      case 4 -> send(bundles, EDGE, "applies", flag(bootstrap(), "revive", "temp"));
      case 5 ->
          send(
              bundles,
              EDGE,
              "applies",
              bundle(
                  "extra",
                  file("a", "/etc/a", "a"),
                  file(
                      "theirs",
                      world.random().nextBoolean() ? "/etc/theirs" : "/srv/plane/b",
                      "b")));
      case 6 -> send(bundles, EDGE, "applies", flag(bundle("extra"), "allowRemove", "a", "theirs"));
      default -> edge.startAgent();
    }
  }

  private static void send(BundleWorld bundles, String box, String route, ObjectNode request) {
    World world = bundles.world();
    bundles
        .fleet()
        .send(
            "POST",
            "/v1/boxes/" + box + "/" + route,
            request,
            reply -> {
              if (reply.status() == 202 && world.random().nextInt(4) == 0) {
                Runnable abort =
                    () ->
                        bundles
                            .fleet()
                            .send(
                                "POST",
                                "/v1/operations/" + reply.id() + "/abort",
                                Json.object(),
                                unused -> {});
                world.scheduler().after(Duration.ofMillis(world.random().nextLong(20_000)), abort);
              }
            });
  }

  private static void finishTheJob(BundleWorld bundles, SimulatedBox edge, SimulatedBox home) {
    List<JsonNode> ended =
        List.of(
            bundles.run(home.name(), "applies", flag(permanent(), "revive", "plane")),
            bundles.run(EDGE, "retirements", retirement().put("successorBox", home.name())),
            bundles.run(EDGE, "applies", flag(bundle("extra"), "allowRemove", "a", "theirs")));
    bundles.world().runToRest();
    bundles
        .world()
        .explained(
            () -> {
              assertThat(ended).allMatch(it -> it.path("state").asText().equals("succeeded"));
              assertThat(bundles.planes().answering()).containsExactly("control/plane");
              assertThat(edge.workloads().exists("foundation/temp")).isFalse();
              assertThat(edge.files().paths())
                  .containsExactly(
                      "/etc", "/etc/theirs", "/srv", "/srv/plane", "/srv/plane/plane.conf");
              assertThat(edge.files().content("/etc/theirs")).contains("not Baton's");
            });
  }
}
