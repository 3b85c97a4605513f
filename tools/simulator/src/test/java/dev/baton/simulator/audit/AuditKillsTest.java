package dev.baton.simulator.audit;

import static dev.baton.simulator.audit.Scene.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Faults;
import dev.baton.simulator.KillSweep;
import dev.baton.simulator.LyingStore;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Kills the API after each call that can change something, holds the audit against what really
 * happened, and then lets the client try again. A kill after a read leaves what the kill before it
 * left.
 */
class AuditKillsTest {
  private static final String ASKER = "api-asker";
  private static final Predicate<Call> POINTS =
      call -> call.by(ASKER) && call.port() != Call.Port.STORE_READ;

  /**
   * One act.
   *
   * @param prepare sets the scene, and gives the method and path
   * @param happened looks anywhere but in the audit
   */
  record Story(
      String action, Function<Scene, String> prepare, JsonNode body, Predicate<Scene> happened) {
    @Override
    public String toString() {
      return action;
    }
  }

  static Stream<Story> stories() {
    return Stream.of(
        new Story(
            "deploy",
            it -> "POST deploys",
            Ask.of("shop:a", 1).with("requireApproval", true).body(),
            it -> !it.world.claims().started().isEmpty()),
        new Story(
            "abort",
            it -> "POST operations/" + it.awaitingApproval() + "/abort",
            with(),
            it -> it.get("operations").at("/operations/0/state").asText().equals("aborted")),
        new Story(
            "capacity-release",
            it -> {
              it.whole.capacity().request(CapacityWorld.ask("train"));
              it.world.runFor(Duration.ofSeconds(10));
              return "POST capacity/train/release";
            },
            with(),
            it -> it.get("capacity/train").path("state").asText().equals("released")),
        new Story(
            "freeze",
            it -> "PUT apps/*/freeze",
            with("reason", "sale", "until", "1h"),
            it -> it.get("apps/*/freeze").has("freeze")),
        new Story(
            "unfreeze",
            it -> {
              it.make("PUT apps/shop/freeze", with("reason", "sale"));
              return "DELETE apps/shop/freeze";
            },
            with(),
            it -> !it.get("apps/shop/freeze").has("freeze")),
        new Story(
            "secret-set",
            it -> "PUT apps/shop/secrets/KEY",
            with("value", "x"),
            it -> it.world.secrets().get("apps/shop/KEY").isPresent()),
        new Story(
            "fence",
            it -> {
              it.fleet.add("east", "ams");
              return "POST boxes/east/fence";
            },
            with("reason", "off"),
            it -> it.get("boxes/east").has("fence")),
        new Story(
            "token-create",
            it -> "POST tokens",
            with("name", "ci").set("scopes", Json.tree(List.of("shop:read"))),
            it -> it.get("tokens/ci").has("name")));
  }

  @ParameterizedTest
  @MethodSource("stories")
  void theAuditIsTrueAfterAnyKillAndHasOneEntryAfterTheRetry(Story story) {
    int points = KillSweep.run(List.of(ASKER), POINTS, faults -> play(story, it -> it, faults));

    assertThat(points).isGreaterThanOrEqualTo(3);
  }

  @Test
  void theSweepNoticesIfAnEntryIsWrittenOnlyAfterItsAct() {
    Story secret =
        stories().filter(it -> it.action().equals("secret-set")).findFirst().orElseThrow();
    UnaryOperator<Store> nothingAhead =
        store ->
            new LyingStore(store, it -> it, it -> it.body().contains("\"outcome\":\"unknown\""));

    assertThatThrownBy(
            () ->
                play(
                    secret,
                    nothingAhead,
                    it -> it.once(call -> call.is("put secret.*"), Fault.Simple.KILL_AFTER)))
        .hasMessageContaining("it happened");
  }

  private static int play(Story story, UnaryOperator<Store> sabotage, Consumer<Faults> faults) {
    try (Scene scene = new Scene(sabotage)) {
      String[] route = story.prepare().apply(scene).split(" ");
      Runnable request =
          () ->
              scene
                  .world
                  .api()
                  .call(
                      route[0],
                      "/v1/" + route[1],
                      Map.of("idempotency-key", "k"),
                      story.body().toString());
      faults.accept(scene.world.faults());
      scene.world.spawn(ASKER, request, () -> {});
      scene.world.runFor(Duration.ofMinutes(3));
      if (story.happened().test(scene)) {
        assertThat(outcomes(scene, story))
            .as("it happened")
            .singleElement()
            .isIn("done", "unknown");
      } else {
        assertThat(outcomes(scene, story)).as("it did not happen").isSubsetOf("unknown");
      }

      request.run();
      request.run();
      scene.world.runFor(Duration.ofSeconds(30));
      assertThat(story.happened().test(scene)).isTrue();
      assertThat(outcomes(scene, story)).containsExactly("done");
      return scene.world.faults().injected();
    }
  }

  /** A release that comes again once its request has ended is an operation of its own. */
  private static List<String> outcomes(Scene scene, Story story) {
    return scene.entries("action=" + story.action()).stream()
        .filter(it -> !(story.action().equals("capacity-release") && it.has("state")))
        .map(it -> it.path("outcome").asText())
        .toList();
  }
}
