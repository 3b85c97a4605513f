package dev.baton.simulator.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.shared.Json;
import dev.baton.simulator.Call;
import dev.baton.simulator.Chaos;
import dev.baton.simulator.KillSweep;
import dev.baton.simulator.Seeds;
import dev.baton.simulator.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

/** Replacements whose clients go away, under kills, faults and releases. */
class SuccessorRacesTest {
  private static final String NAME = CapacityFixture.NAME;

  @Test
  void aKillAfterAnyWriteLosesNoReplacement() {
    KillSweep.run(
        List.of("capacity", "client"),
        call ->
            call.port() != Call.Port.STORE_READ
                && !call.by("reaper")
                && !call.is("put (timeline|audit|flag).*"),
        faults -> {
          try (CapacityWorld capacity = queued(3)) {
            World world = capacity.world();
            faults.accept(world.faults());
            // Apart from the audit and a flag, its first write stores the successor, so every kill
            // comes after that.
            askOnce(capacity, "k");
            world.runFor(Duration.ofMinutes(5));
            world.explained(() -> assertThat(sizes(capacity)).containsExactly(2, 3));
            int injected = world.faults().injected();
            world.faults().clear();
            capacity.google().freeCapacity();
            world.runToRest();
            assertThat(capacity.vms()).hasSize(3);
            return injected;
          }
        });
  }

  @Test
  void itStartsOnceAndNeverOutlivesARelease() {
    List<String> endings = Seeds.collect(40, seed -> List.of(play(seed)));
    if (!Seeds.isReplay()) {
      assertThat(endings).contains("queued [2, 3]", "released [2]", "released [2, 3]");
    }
  }

  private static String play(long seed) {
    try (CapacityWorld capacity = queued(seed)) {
      World world = capacity.world();
      RandomGenerator random = world.random();
      world.faults().add(new Chaos(random));
      askOnce(capacity, "k");
      world.runFor(Duration.ofSeconds(1));
      boolean stored = capacity.show(NAME).has("successor");
      // The client comes back a few times, but a try that is new to Baton would be a new request.
      for (int tries = stored ? random.nextInt(4) : 0; tries > 0; tries--) {
        world.scheduler().after(soon(random), () -> askOnce(capacity, "k"));
      }
      List<Integer> answers = new ArrayList<>();
      boolean releases = stored && random.nextInt(3) > 0;
      if (releases) {
        world.runFor(soon(random));
        capacity.post(
            "/v1/capacity/train/release", Json.object(), "r", it -> answers.add(it.status()));
      }
      world.runFor(Duration.ofMinutes(4));
      world.faults().clear();
      world.runFor(Duration.ofMinutes(20));
      String state = capacity.show(NAME).path("state").asText();
      List<Integer> sizes = sizes(capacity);
      world.explained(
          () -> {
            assertThat(state).isEqualTo(releases ? "released" : "queued");
            assertThat(answers).isEqualTo(releases ? List.of(202) : List.of());
            assertThat(sizes).isIn(List.of(2), List.of(2, 3));
            if (stored && !releases) {
              assertThat(sizes).containsExactly(2, 3);
            }
          });
      capacity.google().freeCapacity();
      world.runToRest();
      assertThat(capacity.vms().isEmpty()).as("seed %d", seed).isEqualTo(releases);
      return state + " " + sizes;
    }
  }

  /** Of every request that Google has had. */
  static List<Integer> sizes(CapacityWorld capacity) {
    return capacity.requests().stream().map(it -> it.order.resizeBy()).toList();
  }

  private static Duration soon(RandomGenerator random) {
    return Duration.ofMillis(random.nextInt(120_000));
  }

  private static CapacityWorld queued(long seed) {
    CapacityWorld capacity = new CapacityWorld(seed);
    capacity.google().habits().operationsTake = Duration.ZERO;
    capacity.google().habits().creatingFor = Duration.ZERO;
    capacity.request(CapacityFixture.ask());
    capacity.world().runFor(Duration.ofSeconds(10));
    return capacity;
  }

  private static void askOnce(CapacityWorld capacity, String key) {
    World world = capacity.world();
    String body = CapacityFixture.ask().put("vms", 3).toString();
    world.spawn(
        "client",
        () -> world.api().call("POST", "/v1/capacity", Map.of("idempotency-key", key), body),
        () -> {});
  }
}
