package dev.baton.simulator.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.simulator.Chaos;
import dev.baton.simulator.Seeds;
import dev.baton.simulator.World;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.contract.record.Deployments;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Races under mixed faults. Besides what is asserted here, the checkers watch every write. */
class RunSchedulesTest {
  private static final String LAB = RunStage.LAB;

  @Test
  void ofTwoAdoptionsOfOneLineageOneWinsAndNoSlotIsShared() {
    assertSeen(onEverySeed(RunSchedulesTest::adoptions), "first", "second");
  }

  @Test
  void anExtensionEitherWinsOrIsRefused() {
    assertSeen(onEverySeed(RunSchedulesTest::extension), "won", "extend_refused");
  }

  @Test
  void appliesChecksDownsAbortsAndKilledRunnersLeaveNothingBehind() {
    assertThat(onEverySeed(RunSchedulesTest::life)).containsExactly("absent");
  }

  /** The seeds must show each end of a race, unless one seed is being replayed. */
  private static void assertSeen(Set<String> seen, String... ends) {
    if (!Seeds.isReplay()) {
      assertThat(seen).containsExactlyInAnyOrder(ends);
    }
  }

  private static Set<String> onEverySeed(Function<RunStage, String> story) {
    return Set.copyOf(
        Seeds.collect(
            30,
            seed -> {
              try (RunStage stage = new RunStage()) {
                stage.open(seed, store -> store);
                return List.of(story.apply(stage));
              }
            }));
  }

  private static String adoptions(RunStage stage) {
    World world = stage.world;
    world.faults().add(new Chaos(world.random()));
    ObjectNode slotted = RunStage.with("slot", "auto");
    List<JsonNode> first = stage.startAdopting("first", stage.folder("one"), slotted);
    List<JsonNode> second = stage.startAdopting("second", stage.folder("one"), slotted);
    List<JsonNode> other = stage.startAdopting("other", stage.folder("two"), slotted);
    calm(world, 2);

    boolean firstWon = !stage.await(first).has("error");
    stage.succeeded(stage.await(firstWon ? first : second));
    stage.failed(stage.await(firstWon ? second : first), "adopt_refused");
    stage.succeeded(stage.await(other));
    world.runToRest();
    return firstWon ? "first" : "second";
  }

  /** The extension is sent within moments of the reaper's claim. */
  private static String extension(RunStage stage) {
    World world = stage.world;
    stage.adopted("ttl", "1m");
    world.faults().add(new Chaos(world.random()));
    world.expectError("destroy failed: run lab");
    Deployments runs = new Deployments(world.platform());
    world.runUntil(
        "the reaper's claim",
        () -> runs.claim(LAB).unfinished().filter(it -> it.kind().equals(Kinds.DOWN)).isPresent());
    world.runFor(Duration.ofMillis(world.random().nextLong(400)));
    List<String> answers = new ArrayList<>();
    stage.extend("10m", reply -> answers.add(reply.status() == 200 ? "won" : reply.code()));
    calm(world, 3);

    world.runToRest();
    assertThat(stage.cloud.objects()).isEmpty();
    return answers.get(0);
  }

  private static String life(RunStage stage) {
    World world = stage.world;
    stage.adopted("ttl", "4m");
    JsonNode backend = stage.show(LAB).path("backend");
    world.faults().add(new Chaos(world.random()));
    world.expectError("destroy failed: run lab");
    for (int turn = 0; turn < 8; turn++) {
      switch (world.random().nextInt(8)) {
        case 0, 1, 2 -> new SimulatedApply(stage.runs, backend, "lock" + turn).start();
        case 3 -> send(stage, "checks");
        case 4 -> {
          stage.runs.checker().condemn(LAB);
          send(stage, "downs");
        }
        case 5 -> stage.lastRunner().kill();
        case 6 -> stage.lastRunner().terminate();
        default -> stage.extend("1m", unused -> {});
      }
      world.runFor(Duration.ofMillis(world.random().nextLong(40_000)));
    }
    calm(world, 1);

    world.runFor(Duration.ofMinutes(10));
    JsonNode lock = stage.show(LAB).path("lock");
    if (lock.isObject()) {
      stage.ask("unlock", RunStage.with("id", lock.path("id").asText()));
    }
    world.runFor(Duration.ofMinutes(10));
    approveIfAnAbortLostTheLastSave(stage);
    world.runToRest();
    assertThat(stage.cloud.objects()).isEmpty();
    return stage.status();
  }

  /** The next down cannot tell that from a wrong region. */
  private static void approveIfAnAbortLostTheLastSave(RunStage stage) {
    JsonNode run = stage.show(LAB);
    if (run.path("next").asText().contains("approve")) {
      assertThat(stage.world.api().get("/v1/operations").body().findValuesAsText("state"))
          .contains("aborted");
      stage.signal(run.path("operation").asText(), "approve");
    }
  }

  private static void send(RunStage stage, String route) {
    World world = stage.world;
    stage.operator.send(
        "POST",
        "/v1/runs/lab/" + route,
        RunStage.with(),
        reply -> {
          if (reply.status() == 202 && world.random().nextBoolean()) {
            String abort = "/v1/operations/" + reply.id() + "/abort";
            world
                .scheduler()
                .after(
                    Duration.ofMillis(world.random().nextLong(25_000)),
                    () -> stage.operator.send("POST", abort, RunStage.with(), unused -> {}));
          }
        });
  }

  private static void calm(World world, int afterMinutes) {
    world.runFor(Duration.ofMinutes(afterMinutes));
    world.faults().clear();
  }
}
