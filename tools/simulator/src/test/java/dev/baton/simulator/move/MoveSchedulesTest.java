package dev.baton.simulator.move;

import static dev.baton.simulator.move.Stage.DB;
import static dev.baton.simulator.move.Stage.QUIET;
import static dev.baton.simulator.move.Stage.to;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.simulator.Chaos;
import dev.baton.simulator.Seeds;
import dev.baton.simulator.World;
import dev.baton.simulator.box.SimulatedBox;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Moves, snapshots, updates, aborts, reboots and a fence under mixed faults, with a client writing.
 */
class MoveSchedulesTest {
  @Test
  void thePromisesHoldOnEverySeed() {
    Seeds.each(30, MoveSchedulesTest::play);
  }

  private static void play(long seed) {
    try (Stage stage = new Stage()) {
      stage.open(seed, store -> store);
      World world = stage.world;
      SimulatedBox north = stage.moves.addBox("north", "ams", false);
      stage.succeeded(stage.create(DB, QUIET));
      stage.client.writeEvery(DB, Duration.ofSeconds(3));
      world.faults().add(new Chaos(world.random()));
      for (int turn = 0; turn < 6; turn++) {
        act(stage, List.of(stage.east, stage.west, north).get(world.random().nextInt(3)), turn);
        world.runFor(
            Duration.ofMillis(
                world.random().nextLong(world.random().nextBoolean() ? 5_000 : 90_000)));
      }
      if (seed % 3 == 0) {
        stage.kill(stage.east);
      }
      world.runFor(Duration.ofMinutes(2));
      world.faults().clear();
      stage.client.stopWriting();
      finish(stage, north, seed % 3 == 0);
    }
  }

  private static void act(Stage stage, SimulatedBox box, int turn) {
    switch (stage.world.random().nextInt(10)) {
      case 0 -> box.reboot(Duration.ofSeconds(stage.world.random().nextInt(60)));
      case 1 -> box.workloads().crash(DB);
      case 2 -> send(stage, "POST", "/snapshots", Json.object());
      case 3 ->
          send(stage, "PUT", "", Stage.file(DB, QUIET + ", \"env\": {\"TURN\": \"" + turn + "\"}"));
      default -> send(stage, "POST", "/moves", to(box.name()));
    }
  }

  private static void send(Stage stage, String method, String route, ObjectNode body) {
    World world = stage.world;
    stage.fleet.send(
        method,
        "/v1/instances/db" + route,
        body,
        reply -> {
          if (reply.status() == 202 && world.random().nextInt(4) == 0) {
            Runnable abort =
                () ->
                    stage.fleet.send(
                        "POST",
                        "/v1/operations/" + reply.id() + "/abort",
                        Json.object(),
                        unused -> {});
            world.scheduler().after(Duration.ofMillis(world.random().nextLong(30_000)), abort);
          }
        });
  }

  /** Only the loss of its box takes a person. */
  private static void finish(Stage stage, SimulatedBox north, boolean eastIsDead) {
    stage.world.runFor(Duration.ofMinutes(12));
    if (eastIsDead && stage.show().path("box").asText().equals("east")) {
      stage.succeeded(
          stage.fleet.finish(stage.ask("failovers", to("west").put("acceptLoss", "1d"))));
    }
    stage.world.runToRest();
    String home = stage.show().path("box").asText();
    stage.servesOn(
        Stream.of(stage.east, stage.west, north)
            .filter(it -> it.name().equals(home))
            .findFirst()
            .orElseThrow());
  }
}
