package dev.baton.simulator.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.state.Claim;
import dev.baton.simulator.Chaos;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Seeds;
import dev.baton.simulator.World;
import dev.baton.standin.gce.ComputeHabits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Races of grants, cancels, rival users and faults. */
class CapacitySchedulesTest {
  private static final int SECONDS = 240;

  @Test
  void nothingIsBoughtTwiceOrBillsUnseen() {
    Map<String, Long> endings =
        Seeds.collect(100, CapacitySchedulesTest::play).stream()
            .collect(Collectors.groupingBy(it -> it, TreeMap::new, Collectors.counting()));
    System.out.println("Seeded schedules of capacity; operations ended as " + endings);
    if (!Seeds.isReplay()) {
      assertThat(endings)
          .containsKeys(
              "capacity-request succeeded granted",
              "capacity-request aborted granted",
              "capacity-request aborted released",
              "capacity-request gave_up cancelled",
              "capacity-release succeeded released");
    }
  }

  private static List<String> play(long seed) {
    try (CapacityWorld capacity = new CapacityWorld(seed)) {
      World world = capacity.world();
      RandomGenerator random = world.random();
      ComputeHabits habits = capacity.google().habits();
      habits.creatingFor = Duration.ofMillis(random.nextInt(8000));
      habits.operationsTake = Duration.ofMillis(random.nextInt(4000));
      habits.requestIdsLast = Duration.ofHours(random.nextInt(2));
      habits.wrongState = ComputeHabits.WrongState.values()[random.nextInt(3)];
      habits.vmsShowAfter = Duration.ofSeconds(random.nextInt(3) * 4);
      habits.successShowsAfter = Duration.ofSeconds(random.nextInt(2) * 20);
      habits.listsShort = random.nextBoolean();
      habits.tellsTermination = random.nextInt(4) > 0;
      habits.grantAfter = random.nextBoolean() ? null : Duration.ofSeconds(random.nextInt(40));
      world.faults().add(new Chaos(random));
      // Inserts are few, and they are what the promises hang on.
      world
          .faults()
          .times(
              random.nextInt(3),
              CapacityFixture.INSERT,
              new Fault.LandLate(Duration.ofSeconds(random.nextInt(200))));
      request(capacity, CapacityFixture.NAME);
      for (int events = 2 + random.nextInt(6); events > 0; events--) {
        int within = random.nextBoolean() ? 15 : SECONDS;
        world
            .scheduler()
            .after(Duration.ofMillis(random.nextInt(within * 1000)), () -> happen(capacity));
      }
      world.runFor(Duration.ofSeconds(SECONDS + 60));
      world.faults().clear();
      world.runToRest();
      Operations operations = new Operations(world.platform());
      return world.claims().started().stream()
          .map(id -> ending(operations.get(id).view()))
          .toList();
    }
  }

  private static void happen(CapacityWorld capacity) {
    World world = capacity.world();
    RandomGenerator random = world.random();
    String key = world.platform().newId();
    switch (random.nextInt(10)) {
      case 0, 1 -> capacity.google().freeCapacity();
      case 2, 3 ->
          capacity.post(
              "/v1/capacity/train/release",
              Json.object().put("vms", choice(random)),
              key,
              reply -> {});
      case 4 ->
          world
              .claims()
              .claim("capacity/train")
              .flatMap(Claim::unfinished)
              .ifPresent(
                  run ->
                      capacity.post(
                          "/v1/operations/" + run.id() + "/abort",
                          Json.object(),
                          key,
                          reply -> {}));
      case 5 -> request(capacity, "neighbour");
      case 6 -> capacity.google().addInstance(CapacityWorld.GPUS, "by-hand-" + key, Long.MAX_VALUE);
      case 7 -> shortenList(capacity);
      default -> request(capacity, CapacityFixture.NAME);
    }
  }

  private static void shortenList(CapacityWorld capacity) {
    World world = capacity.world();
    Set<String> unlisted = capacity.google().habits().unlisted;
    capacity.vms().stream().filter(unused -> world.random().nextBoolean()).forEach(unlisted::add);
    world.scheduler().after(Duration.ofSeconds(world.random().nextInt(900)), unlisted::clear);
  }

  private static void request(CapacityWorld capacity, String name) {
    RandomGenerator random = capacity.world().random();
    ObjectNode ask =
        CapacityWorld.ask(name)
            .put("vms", 1 + random.nextInt(2))
            .put("giveUpAfter", (5 + random.nextInt(random.nextBoolean() ? 200 : 1500)) + "s")
            .put("earlierVms", choice(random));
    if (random.nextInt(4) == 0) {
      ask.put("zone", "europe-west4-b").put("mig", "spare");
    }
    capacity.post("/v1/capacity", ask, capacity.world().platform().newId(), reply -> {});
  }

  private static String choice(RandomGenerator random) {
    return new String[] {null, null, "delete", "keep"}[random.nextInt(4)];
  }

  private static String ending(OperationView operation) {
    return String.join(
        " ",
        operation.kind(),
        operation.error() == null ? "succeeded" : operation.error().code(),
        operation.result() == null ? "" : operation.result().path("state").asText());
  }
}
