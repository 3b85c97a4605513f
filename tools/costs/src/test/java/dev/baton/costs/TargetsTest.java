package dev.baton.costs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Holds the product to what it may cost. Nothing here is timed: the counts follow from the seed.
 */
class TargetsTest {
  private final Template template = Template.read(Path.of("../../template.yaml"));
  private final MeteredPlane plane = new MeteredPlane(template);

  TargetsTest() throws IOException {}

  @AfterEach
  void close() {
    plane.close();
  }

  /** The steps alone: docs/performance.md adds the start and the history, which pass that. */
  @Test
  void aMillionEmptyStepsCostUnderFiveDollars() {
    Cost cost = plane.costOf(new EmptySteps(plane.whole().world(), false)::run);
    assertThat(cost.total().get(Unit.STEP)).isEqualTo(20);
    assertThat(cost.workers().get(Unit.WRITE_UNIT)).isGreaterThanOrEqualTo(20);
    assertThat(cost.workers().dollarsForAMillionSteps()).isLessThan(5);
  }

  @Test
  void aDeployOfThreeMachinesCostsUnderAFifthOfACent() {
    Team team = new Team(plane.whole());
    team.deploy(1, 3);
    assertThat(plane.costOf(() -> team.deploy(1, 3)).total().dollars()).isBetween(0.0002, 0.002);
  }

  @Test
  void anIdleStackCostsUnderThreeDollarsAMonth() {
    List<Invoked> hour = plane.restFor(Duration.ofHours(1));
    Usage month =
        Invoked.sum(hour, Invoked::isScheduled)
            .times(730)
            .plus(plane.meter().metrics())
            .plus(template.alarms())
            .plus(template.polling(Assumed.POLLERS))
            .plus(template.tableKey(2));
    assertThat(hour).hasSizeBetween(118, 132).allMatch(Invoked::isScheduled);
    assertThat(month.dollars()).isLessThan(3);
  }
}
