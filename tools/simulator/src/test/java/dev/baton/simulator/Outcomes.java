package dev.baton.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.simulator.box.Fleet;

/** Assertions about operations. A failure comes with the world's seed and trace. */
public final class Outcomes {
  private Outcomes() {}

  /** Returns the operation. */
  public static JsonNode succeeded(World world, JsonNode operation) {
    return having(world, operation, "/state", "succeeded");
  }

  /** Takes an operation or a refusal, and returns it. */
  public static JsonNode failed(World world, JsonNode failure, String code) {
    return having(world, failure, "/error/code", code);
  }

  /** Runs until the step has posted its task. */
  public static void runToTask(Fleet fleet, Api.Reply started, String step) {
    JsonNode operation =
        fleet.until(
            started, run -> run.position().step().equals(step) && !run.work().tasks().isEmpty());
    having(fleet.world(), operation, "/state", "running");
  }

  private static JsonNode having(World world, JsonNode reply, String pointer, String value) {
    world.explained(() -> assertThat(reply.at(pointer).asText()).as("%s", reply).isEqualTo(value));
    return reply;
  }
}
