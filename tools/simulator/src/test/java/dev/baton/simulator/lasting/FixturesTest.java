package dev.baton.simulator.lasting;

import static dev.baton.simulator.Violations.fires;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.engine.Hint;
import dev.baton.shared.plane.PlaneState;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.store.Item;
import dev.baton.simulator.notify.NotifyWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Today's code on what earlier code stored. If one of these fails, change the code. */
class FixturesTest {
  static List<Fixture> fixtures() {
    return Fixture.all();
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void itsOperationsEndAsTheyDidUnderTheCodeThatWroteIt(Fixture fixture) {
    try (Estate estate = fixture.open()) {
      assertThat(estate.inFlight()).isNotEmpty();

      assertThat(Ending.play(estate, fixture.operations())).isEqualTo(fixture.lines("ending.txt"));

      estate.world.skip(Duration.ofDays(91));
      estate.world.runUntil(
          "its expiry",
          () ->
              estate.get("/v1/operations").body().path("operations").findValuesAsText("id").stream()
                  .noneMatch(fixture.operations()::contains));
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void rewritingAnItemLosesNothingOfIt(Fixture fixture) {
    for (Item item : fixture.items()) {
      JsonNode stored = Json.read(item.body(), JsonNode.class);
      if (item.key().partition().startsWith(Envelope.PARTITION_PREFIX)) {
        assertThat(lost(stored, Envelope.class)).as("%s", item.key()).isEmpty();
        stored = stored.get("content");
      }
      if (stored != null) {
        assertThat(lost(stored, StoredTypes.of(item))).as("%s", item.key()).isEmpty();
      }
    }
  }

  @Test
  void everyTypeOfItemRecordAndMessageIsInAFixture() throws IOException {
    List<Class<?>> held = new ArrayList<>(List.of(Envelope.class));
    for (Fixture fixture : Fixture.all()) {
      fixture.items().forEach(item -> held.add(StoredTypes.of(item)));
      fixture
          .lines("messages.tsv")
          .forEach(it -> held.add(Hint.decode(it.split("\t")[1]).getClass()));
    }

    assertThat(
            Stream.concat(
                StoredTypes.inTheSources().stream(),
                Stream.of(Hint.class.getPermittedSubclasses())))
        .hasSizeGreaterThan(25)
        .filteredOn(type -> !held.contains(type))
        .as("types that need a new set of fixtures: see docs/testing.md")
        .isEmpty();
  }

  @Test
  void everyStepThatAClaimMayNameStillExists() throws IOException {
    for (Path set : Fixture.sets()) {
      assertThat(StepNames.today()).containsAll(Files.readAllLines(set.resolve("steps.txt")));
    }
  }

  @Test
  void anItemOfALaterFormatIsRefusedAndLeftAsItIs() {
    Set<Class<?>> tried = new HashSet<>();
    for (Fixture fixture : Fixture.all()) {
      fixture.items().stream()
          .collect(Collectors.groupingBy(StoredTypes::of))
          .forEach(
              (type, items) -> {
                if (tried.add(type)) {
                  assertLeftAlone(fixture, items);
                }
              });
    }
  }

  @Test
  void theApiSaysThatAnItemOfALaterFormatNeedsAnUpgrade() {
    Fixture fixture = Fixture.all().get(0);
    try (Estate estate = fixture.open()) {
      rewriteInALaterFormat(estate, fixture.items());
      for (String path :
          List.of("/operations", "/apps/shop", "/instances/db", "/runs/lab", "/capacity")) {
        assertThat(estate.get("/v1" + path).message()).as(path).contains("upgrade Baton");
      }
    }
  }

  private static void assertLeftAlone(Fixture fixture, List<Item> items) {
    try (Estate estate = fixture.open()) {
      List<Item> later = rewriteInALaterFormat(estate, items);
      estate.whole.runs().checker().condemn("lab");
      new NotifyWorld(estate.world).schedule();
      Runnable work = () -> estate.world.runFor(Duration.ofMinutes(2));
      if (items.get(0).key().equals(PlaneState.KEY)) {
        // It may say that the plane is halted, so the scheduled functions fail as a whole.
        fires(work, "upgrade Baton");
      } else {
        work.run();
      }
      assertThat(estate.world.store().items()).containsAll(later);
    }
  }

  private static List<Item> rewriteInALaterFormat(Estate estate, List<Item> items) {
    estate.world.expectError("upgrade Baton");
    List<Item> later =
        items.stream()
            .map(it -> new Item(it.key(), it.version() + 1, 99, "later", it.body(), it.indexedAt()))
            .toList();
    assertThat(later).allMatch(estate.world.store()::put);
    return later;
  }

  /** The paths at which what is read and written again differs from what was stored. */
  private static List<String> lost(JsonNode stored, Class<?> type) {
    List<String> paths = new ArrayList<>();
    compare("", stored, Json.read(Json.write(Json.read(stored, type)), JsonNode.class), paths);
    return paths;
  }

  private static void compare(String path, JsonNode stored, JsonNode again, List<String> lost) {
    if (stored.isObject()) {
      stored.forEachEntry((name, it) -> compare(path + "/" + name, it, again.path(name), lost));
    } else if (stored.isArray()) {
      for (int i = 0; i < stored.size(); i++) {
        compare(path + "/" + i, stored.get(i), again.path(i), lost);
      }
    } else if (!stored.equals(again)) {
      lost.add(path);
    }
  }
}
