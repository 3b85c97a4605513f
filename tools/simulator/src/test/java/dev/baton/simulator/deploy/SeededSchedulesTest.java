package dev.baton.simulator.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.shared.engine.OperationView;
import dev.baton.simulator.Seeds;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Deploys under mixed faults, from many seeds. */
class SeededSchedulesTest {
  private static final int SEEDS = System.getenv("CI") == null ? 200 : 2000;

  @Test
  void everyPromiseHoldsUnderMixedFaults() {
    Map<String, Long> endings =
        Seeds.collect(SEEDS, SeededSchedulesTest::play).stream()
            .collect(
                Collectors.groupingBy(
                    SeededSchedulesTest::ending, TreeMap::new, Collectors.counting()));

    System.out.println("Seeded schedules; operations ended as " + endings);
    assertThat(endings).isNotEmpty();
    if (!Seeds.isReplay()) {
      assertThat(endings)
          .containsKeys(
              "deploy succeeded",
              "deploy aborted",
              "deploy unhealthy",
              "rollback succeeded",
              "cleanup succeeded");
    }
  }

  @Test
  void aSeedAlwaysGivesTheSameTrace() {
    assertThat(trace(7)).isEqualTo(trace(7)).isNotEqualTo(trace(8));
  }

  private static String ending(OperationView operation) {
    return operation.kind()
        + " "
        + (operation.error() == null ? "succeeded" : operation.error().code());
  }

  private static List<OperationView> play(long seed) {
    try (DeployWorld deploys = new DeployWorld(seed)) {
      return DeploySchedule.play(deploys);
    }
  }

  private static String trace(long seed) {
    try (DeployWorld deploys = new DeployWorld(seed)) {
      DeploySchedule.play(deploys);
      return deploys.world().trace().tail(Integer.MAX_VALUE);
    }
  }
}
