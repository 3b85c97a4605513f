package dev.baton.simulator.bundle;

import static dev.baton.simulator.box.BoxEvent.What.CREATED;
import static dev.baton.simulator.box.BoxEvent.What.STARTED;
import static dev.baton.simulator.bundle.Bundles.CONFIG;
import static dev.baton.simulator.bundle.Bundles.EDGE;
import static dev.baton.simulator.bundle.Bundles.PLANE;
import static dev.baton.simulator.bundle.Bundles.STATE;
import static dev.baton.simulator.bundle.Bundles.TEMP;
import static dev.baton.simulator.bundle.Bundles.bootstrap;
import static dev.baton.simulator.bundle.Bundles.bundle;
import static dev.baton.simulator.bundle.Bundles.file;
import static dev.baton.simulator.bundle.Bundles.files;
import static dev.baton.simulator.bundle.Bundles.flag;
import static dev.baton.simulator.bundle.Bundles.plane;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.bundle.contract.inventory.Holdings;
import dev.baton.simulator.Api;
import dev.baton.simulator.StalePresence;
import dev.baton.simulator.box.BoxEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Creating, updating, repairing and planning. */
class ApplyTest extends BundleFixture {
  @Test
  void thingsAreMadeInTheOrderOfTheirNeedsAndASecondApplyTouchesNothing() {
    JsonNode first = succeeded(apply(bundle("foundation", TEMP, CONFIG, STATE)));
    assertThat(events(CREATED, STARTED))
        .containsExactly("/srv/plane", "/srv/plane/plane.conf", "foundation/temp");
    assertThat(first.path("created").asInt()).isEqualTo(3);
    List<BoxEvent> before = edge.events();
    assertThat(succeeded(apply(bootstrap())).path("unchanged").asInt()).isEqualTo(3);
    assertThat(edge.events()).isEqualTo(before);
  }

  @Test
  void aPlanShowsEditsAndDriftAndChangesNothing() {
    succeeded(
        apply(
            bundle("foundation", STATE, CONFIG, TEMP, file("a", "/a", "a"), file("b", "/b", "b"))));
    edge.files().write("/a", "edited by hand");
    List<BoxEvent> before = edge.events();
    JsonNode plan =
        plan(
            bundle(
                "foundation",
                STATE,
                file("config", "/srv/plane/plane.conf", "new"),
                TEMP,
                file("a", "/a", "a"),
                file("c", "/c", "c")));
    assertThat(actions(plan))
        .containsExactly(
            "keep state", "update config", "update temp", "repair a", "create c", "remove b");
    assertThat(plan.path("checked").asBoolean()).isTrue();
    assertThat(edge.events()).isEqualTo(before);
    assertThat(owned("foundation")).contains("b").doesNotContain("c");
  }

  @Test
  void aPlanOfASilentBoxSaysThatItIsUncheckedAndOneInAFrozenAppNamesTheFreeze() {
    succeeded(apply(bootstrap()));
    edge.stopAgent();
    world.api().call("PUT", "/v1/apps/default/freeze", Map.of(), "{\"reason\":\"audit\"}");
    JsonNode plan = plan(bundle("foundation", STATE, CONFIG));
    assertThat(plan.path("checked").asBoolean()).isFalse();
    assertThat(actions(plan)).contains("remove temp");
    assertThat(plan.path("obstacles").toString()).contains("frozen", "audit");
    refused("frozen", () -> apply(bootstrap()));
  }

  @Test
  void aWorkerThatIsPausedAfterReadingAPresenceDoesNotCallTheBoxSilent() {
    StalePresence.arrange(world, edge, "bundle");

    assertThat(plan(bootstrap()).path("checked").asBoolean()).isTrue();
    assertThat(world.faults().injected()).isEqualTo(1);
  }

  @Test
  void driftIsRepairedWithoutRestartingWhatIsRight() {
    succeeded(apply(bundle("foundation", STATE, CONFIG, PLANE, file("a", "/a", "a"))));
    edge.files().write("/a", "edited");
    edge.files().delete("/srv/plane");
    assertThat(
            succeeded(apply(bundle("foundation", STATE, CONFIG, PLANE, file("a", "/a", "a"))))
                .path("updated")
                .asInt())
        .isEqualTo(3);
    assertThat(edge.files().content("/a")).contains("a");
    assertThat(edge.files().content("/srv/plane/plane.conf")).contains("port=7000");
    assertThat(events(STARTED)).hasSize(1);
  }

  @Test
  void whatWasThereBeforeIsTakenOnlyByName() {
    edge.files().makeDirectory("/srv/plane");
    edge.files().write("/srv/plane/data", "precious");
    assertThat(refused("foreign", () -> apply(bootstrap()))).contains("--adopt state");
    assertThat(owned("foundation")).isEmpty();
    succeeded(apply(flag(bootstrap(), "adopt", "state")));
    assertThat(edge.files().content("/srv/plane/data")).contains("precious");
  }

  @Test
  void whatAppearsAfterTheSurveyIsNeitherTakenNorRemoved() {
    Api.Reply started =
        start("applies", bundle("b", file("a", "/a", "ours"), file("z", "/z", "z")));
    runToTask(started, "converge");
    edge.files().write("/a", "theirs");
    failed(fleet.follow(started), "not_applied");
    JsonNode second = apply(bundle("b", file("z", "/z", "z")));
    assertThat(succeeded(second).path("removed").asInt()).isZero();
    assertThat(second.path("warnings").toString()).contains("left alone");
    assertThat(edge.files().content("/a")).contains("theirs");
    assertThat(owned("b")).containsExactly("z");
  }

  @Test
  void anUnhealthyApplyRemovesNothingAndTracksWhatItMade() {
    succeeded(apply(bootstrap()));
    edge.workloads().setHealthy("foundation/plane", false);
    assertThat(failed(apply(bundle("foundation", STATE, CONFIG, PLANE)), "not_applied"))
        .contains("foundation/plane", "Nothing was removed");
    assertThat(edge.workloads().answers("foundation/temp")).isTrue();
    assertThat(owned("foundation")).contains("plane", "temp");
    succeeded(apply(bootstrap()));
    assertThat(edge.workloads().exists("foundation/plane")).isFalse();
  }

  @Test
  void aSecretReachesOnlyItsWorkloadAndANewValueRestartsIt() {
    ObjectNode request = bundle("b", plane("p", 7000, "'secrets': ['KEY']")).put("app", "shop");
    fleet.setSecret("other", "KEY", "of-another-app");
    assertThat(refused("missing_secret", () -> apply(request)))
        .contains("baton secret set shop KEY");
    for (String value : List.of("first-value", "second-value")) {
      fleet.setSecret("shop", "KEY", value);
      succeeded(apply(request));
      assertThat(edge.workloads().all().get(0).env()).containsEntry("KEY", value);
    }
    refused("other_app", () -> apply(request.put("app", "other")));
  }

  @Test
  void anApplyOnASilentBoxSaysWhatItWaitsForAndGoesOnByItself() {
    edge.stopAgent();
    Api.Reply started = start("applies", bootstrap());
    assertThat(fleet.follow(started).at("/waiting/reason").asText())
        .contains("edge has been silent", "baton op abort");
    String explanation = "/v1/operations/" + started.id() + "/explanation";
    world.api().post(explanation, "");
    world.runFor(Duration.ofSeconds(30));
    assertThat(world.api().get(explanation).body().at("/observation/seen/summary").toString())
        .contains("active but silent", "bundle.survey");
    edge.startAgent();
    Instant back = world.scheduler().instant();
    succeeded(fleet.finish(started));
    assertThat(world.scheduler().instant()).isBefore(back.plusSeconds(60));
  }

  @Test
  void anAbortedApplyGivesTheAgentNothingMore() {
    Api.Reply started = start("applies", bootstrap());
    runToTask(started, "converge");
    edge.stopAgent();
    world.api().post("/v1/operations/" + started.id() + "/abort", "");
    edge.startAgent();
    assertThat(fleet.finish(started).path("state").asText()).isEqualTo("aborted");
    world.runFor(Duration.ofMinutes(1));
    assertThat(edge.events()).isEmpty();
  }

  @Test
  void oneKeyIsOneApplyAndARivalIsRefused() {
    Supplier<Api.Reply> keyed =
        () ->
            world
                .api()
                .call(
                    "POST",
                    "/v1/boxes/edge/applies",
                    Map.of("idempotency-key", "k"),
                    bootstrap().toString());
    Api.Reply started = keyed.get();
    assertThat(refused("busy", () -> apply(bootstrap()))).contains(started.id());
    succeeded(fleet.follow(started));
    fleet.fence(EDGE);
    assertThat(keyed.get().id()).isEqualTo(started.id());
  }

  @Test
  void twoThousandResourcesStayOutOfTheClaim() {
    assertThat(succeeded(apply(bundle("big", files(2000)))).path("created").asInt())
        .isEqualTo(2000);
    assertThat(world.claims().largestClaim()).isLessThan(8000);
    assertThat(owned("big")).hasSize(2000);
  }

  @Test
  void aFileOfManyWideCharactersArrivesWhole() {
    String content = "x\ud83d\ude80\u20ac".repeat(100_000);
    succeeded(apply(bundle("b", file("a", "/a", content))));
    assertThat(edge.files().content("/a")).contains(content);
  }

  @Test
  void bundlesThatComeAndGoLeaveTheBoxsRecordSmall() {
    for (int n = 0; n < 70; n++) {
      succeeded(apply(bundle("preview-" + n)));
    }
    assertThat(Holdings.TYPE.read(world.unfaultedTable(), EDGE).value().marks())
        .hasSizeLessThanOrEqualTo(50);
  }

  @Test
  void whatCannotBeAdoptedIsRefusedBeforeAnythingIsRecorded() {
    edge.files().write("/srv/plane", "a file");
    ObjectNode adoption = flag(bundle("b", STATE), "adopt", "state");
    assertThat(refused("foreign", () -> apply(bundle("b", STATE))))
        .contains("if it is a directory");
    assertThat(refused("not_readable", () -> apply(adoption))).contains("cannot be adopted");
    edge.files().link("/srv/plane");
    assertThat(refused("not_readable", () -> apply(adoption))).contains("symbolic link");
    assertThat(owned("b")).isEmpty();
  }
}
