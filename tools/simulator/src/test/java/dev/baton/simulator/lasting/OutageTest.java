package dev.baton.simulator.lasting;

import static dev.baton.simulator.lasting.Estate.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Position;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Checker;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Violation;
import dev.baton.simulator.World;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each kind's operation, with trouble that begins at each of a spread of its writes. */
class OutageTest {
  private static final int POINTS = Integer.getInteger("baton.points", 3);
  private static final Map<Story, Told> CALM = new ConcurrentHashMap<>();
  private static final Predicate<Call> TABLE =
      call -> call.port().name().startsWith("STORE") && !call.is(".* (blobs?|secrets?)( .*)?");
  private static final Predicate<Call> QUEUE = call -> call.port() == Call.Port.QUEUE;

  enum Trouble {
    TABLE_DOWN(TABLE, Duration.ofSeconds(60), 1),
    QUEUE_DOWN(QUEUE, Duration.ofSeconds(60), 1),
    THROTTLING(TABLE.or(QUEUE), Duration.ofMinutes(10), 0.4),
    /** DynamoDB throttles by partition, so a step can fail while its worker gets on. */
    RECORDS_THROTTLED(call -> call.is("... (record|document|job)#.*"), Duration.ofMinutes(2), 1);

    final Predicate<Call> calls;
    final Duration lasts;
    final double share;

    Trouble(Predicate<Call> calls, Duration lasts, double share) {
      this.calls = calls;
      this.lasts = lasts;
      this.share = share;
    }
  }

  enum Story {
    DEPLOY(
        it -> it.succeed(it.post("/v1/deploys", Ask.of("shop:a", 2).body())),
        it -> it.post("/v1/deploys", Ask.of("shop:b", 2).body())),
    BUNDLE(
        it -> {
          it.addEdge();
          it.succeed(it.post("/v1/boxes/edge/applies", Estate.bundle(1, 2)));
        },
        it -> it.post("/v1/boxes/edge/applies", Estate.bundle(2, 3))),
    MOVE(
        Estate::addInstance,
        it -> it.post("/v1/instances/db/moves", with("to", "west").put("maxPause", "1h"))),
    ADOPTION(it -> {}, it -> it.adopt("lab", Json.object())),
    DOWN(it -> it.adopt("lab", Json.object().put("check", false)), it -> it.down("lab")),
    CAPACITY(
        it -> it.whole.capacity().google().habits().grantAfter = Duration.ofSeconds(40),
        it -> it.whole.capacity().request(CapacityWorld.ask("train")));

    final Consumer<Estate> prepare;
    final Consumer<Estate> ask;

    Story(Consumer<Estate> prepare, Consumer<Estate> ask) {
      this.prepare = prepare;
      this.ask = ask;
    }
  }

  /** Counts the writes of claims, and lets none charge a step for the table's failure. */
  private static final class Patience implements Checker {
    int writes;

    @Override
    public void wrote(String actor, Item before, Item after) {
      if (after.key().partition().startsWith(Claim.PARTITION_PREFIX)) {
        writes++;
        Position was = position(before);
        Position now = position(after);
        if (was != null && now != null && now.failures() > was.failures()) {
          Violation.unless(
              now.spent().equals(was.spent()),
              () -> now.step() + " spent patience on: " + now.note());
        }
      }
    }

    private static Position position(Item claim) {
      return claim == null
          ? null
          : Json.read(claim.body(), Claim.class).unfinished().map(Run::position).orElse(null);
    }
  }

  private record Told(List<String> summary, int writes, int refusedCalls) {}

  static Stream<Arguments> cases() {
    return Stream.of(Story.values())
        .flatMap(story -> Stream.of(Trouble.values()).map(it -> Arguments.of(story, it)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void anOperationEndsAsItWouldHave(Story story, Trouble trouble) {
    Told calm = CALM.computeIfAbsent(story, unused -> tell(story, trouble, Integer.MAX_VALUE));
    assertThat(calm.summary().get(0)).endsWith("succeeded");

    int refusedCalls = 0;
    for (int point = 0; point < POINTS; point++) {
      // Each trouble has other points, so that together they leave few writes out.
      int from = (point * 4 + trouble.ordinal()) * calm.writes() / (POINTS * 4);
      Told troubled = tell(story, trouble, from);
      assertThat(troubled.summary()).as("from write %d", from).isEqualTo(calm.summary());
      refusedCalls += troubled.refusedCalls();
    }
    assertThat(refusedCalls).isGreaterThanOrEqualTo(POINTS - 1);
  }

  @ParameterizedTest
  @EnumSource(names = {"TABLE_DOWN", "QUEUE_DOWN"})
  void aMoveWhosePauseRunsOverMeanwhileReopensItsSourceWithEveryWrite(Trouble trouble) {
    try (Estate estate = new Estate(1)) {
      estate.addInstance();
      BooleanSupplier paused = () -> !estate.boxes.get("east").instances().isRunning("db");
      estate.world.faults().add(rule(estate.world, trouble, paused, 1));

      JsonNode move =
          estate.whole.fleet().finish(estate.post("/v1/instances/db/moves", with("to", "west")));

      assertThat(move.at("/error/message").asText())
          .contains("ran over --max-pause", "serves on east");
      assertThat(estate.boxes.get("east").instances().data("db")).containsExactly("w1", "w2", "w3");
      assertThat(estate.whole.moves().writers().write("db")).isTrue();
    }
  }

  @Test
  void aTableThatNeverAnswersAStepEndsItAfterAll() {
    try (Estate estate = new Estate(1)) {
      estate
          .world
          .faults()
          .always(call -> call.by("deploy") && call.is("get record#.*"), Fault.Simple.FAIL);
      Api.Reply deploy = estate.post("/v1/deploys", Ask.of("shop:a", 1).body());

      estate.world.runFor(Duration.ofMinutes(45));
      assertThat(estate.inFlight().get(0).position().phase()).isEqualTo(Phase.FORWARD);

      assertThat(estate.whole.fleet().follow(deploy).toString())
          .contains("the store did not answer");
    }
  }

  private static Told tell(Story story, Trouble trouble, int fromWrite) {
    try (Estate estate = new Estate(1)) {
      World world = estate.world;
      story.prepare.accept(estate);
      world.runFor(Duration.ofSeconds(1));
      List<String> earlier = List.copyOf(world.claims().started());
      Patience patience = new Patience();
      world.add(patience);
      world.faults().add(rule(world, trouble, () -> patience.writes >= fromWrite, fromWrite));

      story.ask.accept(estate);
      List<String> own = Lists.without(List.copyOf(world.claims().started()), earlier::contains);
      world.runUntil("its end", () -> world.claims().outcome(own.get(0)).isPresent());
      int writes = patience.writes;
      world.faults().clear();
      world.runFor(Duration.ofMinutes(1));
      world.skip(Duration.ofHours(1));
      world.runToRest();
      return new Told(estate.summary(own), writes, world.faults().injected());
    }
  }

  private static Function<Call, Optional<Fault>> rule(
      World world, Trouble trouble, BooleanSupplier begun, long seed) {
    Random random = new Random(seed);
    List<Instant> end = new ArrayList<>();
    return call -> {
      Instant now = world.scheduler().instant();
      if (end.isEmpty() && begun.getAsBoolean()) {
        end.add(now.plus(trouble.lasts));
      }
      boolean refused =
          !end.isEmpty()
              && now.isBefore(end.get(0))
              && trouble.calls.test(call)
              && random.nextDouble() < trouble.share;
      return refused ? Optional.of(Fault.Simple.FAIL) : Optional.empty();
    };
  }
}
