package dev.baton.simulator.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.simulator.Fault;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A worker that is paused after a read must not hold what it read against a later time. */
class StaleReadsTest extends DeployFixture {
  private static final Fault PAUSE = new Fault.Pause(false, Duration.ofSeconds(30));

  @Test
  void aMachineThatPassedItsChecksMeanwhileIsNotUnhealthy() {
    String toml = Ask.WEB.replace("interval = \"2s\"", "interval = \"10s\"");
    String id = deploys.start(ask("a", 1).toml(toml).with("healthTimeout", "15s"));
    pauseAfterARead(id, "Recorded release", Duration.ofMillis(500));

    succeeded(deploys.follow(id));
  }

  @Test
  void aReleaseCommandThatEndedMeanwhileHasNotTimedOut() {
    deploys.fly().hosts().setCommand(digests.get("a"), Duration.ofSeconds(10), 0);
    String toml = Ask.WEB + Ask.MIGRATION + "release_command_timeout = \"20s\"\n";
    String id = deploys.start(ask("a", 1).toml(toml));
    pauseAfterARead(id, "Running the release command", Duration.ofSeconds(4));

    succeeded(deploys.follow(id));
  }

  @Test
  void aLeaseThatLandsLongAfterItsDeployHasEndedLapses() {
    faults.once(call -> call.is("POST .*/lease.*"), new Fault.LandLate(Duration.ofSeconds(150)));
    JsonNode operation = succeeded(deploys.deploy(ask("a", 1)));
    world.runToRest();

    assertThat(world.trace().tail(5)).containsPattern("late.*lease.* 201");
    assertThat(machine(ids(operation).get(0)).leaseHolder()).isNull();
  }

  private void pauseAfterARead(String id, String line, Duration later) {
    world.runUntil(line, () -> timeline(id).stream().anyMatch(it -> it.contains(line)));
    world.runFor(later);
    faults.once(call -> call.is("GET /machines/\\w+"), PAUSE);
  }
}
