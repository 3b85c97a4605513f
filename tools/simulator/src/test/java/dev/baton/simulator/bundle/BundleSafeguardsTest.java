package dev.baton.simulator.bundle;

import static dev.baton.simulator.bundle.Bundles.PLANE;
import static dev.baton.simulator.bundle.Bundles.STATE;
import static dev.baton.simulator.bundle.Bundles.bootstrap;
import static dev.baton.simulator.bundle.Bundles.bundle;
import static dev.baton.simulator.bundle.Bundles.files;
import static dev.baton.simulator.bundle.Bundles.flag;
import static dev.baton.simulator.bundle.Bundles.permanent;
import static dev.baton.simulator.bundle.Bundles.retirement;
import static dev.baton.simulator.bundle.Bundles.retiring;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.LyingStore;
import dev.baton.simulator.Violations;
import dev.baton.simulator.box.SimulatedBox;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Each story holds as it is, and a checker fires once a lying store takes its safeguard away. */
class BundleSafeguardsTest extends BundleFixture {
  @Test
  void aProofThatHasGoneStaleIsMadeAgain() {
    Runnable story =
        () -> {
          twoPlanes();
          Api.Reply started = start("retirements", retirement());
          runToTask(started, "remove");
          edge.stopAgent();
          world.runFor(Duration.ofMinutes(10));
          edge.workloads().setHealthy("control/plane", false);
          edge.startAgent();
          assertThat(failed(fleet.finish(started), "still_there")).contains("was not proved");
        };
    holdsUnless(story, editing("claim#", ",\"expiresAt\":\"[^\"]*\"", ""), "no plane answers");
  }

  @Test
  void theSuccessorCannotBeRemovedUnderARetirement() {
    Runnable story =
        () -> {
          succeeded(apply(bootstrap()));
          SimulatedBox core = bundles.addBox("core");
          succeeded(bundles.run("core", "applies", permanent()));
          bundles.planes().add(edge, "foundation/temp");
          bundles.planes().add(core, "control/plane");
          Api.Reply started = start("retirements", retirement().put("successorBox", "core"));
          runToTask(started, "remove");
          edge.stopAgent();
          JsonNode rival =
              bundles.run("core", "applies", flag(bundle("control"), "allowRemove", "plane"));
          edge.startAgent();
          succeeded(fleet.finish(started));
          failed(rival, "busy");
        };
    holdsUnless(
        story,
        editing("record#holdings", "\"holds\":\\[[^]]*]", "\"holds\":[]"),
        "no plane answers");
  }

  @Test
  void ownershipIsRecordedBeforeAnythingIsMade() {
    Runnable story = () -> succeeded(apply(bootstrap()));
    holdsUnless(
        story,
        store ->
            new LyingStore(
                store, item -> item, item -> item.key().partition().equals("record#holdings")),
        "no inventory owns it");
  }

  @Test
  void protectionIsReadFromTheInventory() {
    Runnable story =
        () -> {
          succeeded(apply(bundle("b", STATE, PLANE)));
          refused("protected", () -> apply(bundle("b", PLANE)));
        };
    holdsUnless(
        story,
        editing("record#holdings", "\"protect\":true", "\"protect\":false"),
        "lost its protection");
  }

  @Test
  void nothingLeavesTheInventoryUntilItsAbsenceIsReadBack() {
    Runnable story =
        () -> {
          succeeded(apply(bundle("b", files(2))));
          edge.files().denyRemoval("/etc/f1", true);
          failed(apply(bundle("b", files(1))), "incomplete");
        };
    holdsUnless(story, editing("claim#", "\"(PRESENT|FAILED)\"", "\"ABSENT\""), "still there");
  }

  @Test
  void twoPlanesCannotEachRetireTheOther() {
    twoPlanes();
    Api.Reply one = start("retirements", retirement());
    Api.Reply other = start("retirements", retiring(bundle("control"), "plane", "foundation/temp"));
    assertThat(List.of(fleet.finish(one), fleet.finish(other))).anyMatch(it -> it.has("error"));
    assertThat(bundles.planes().answering()).isNotEmpty();
  }

  private void holdsUnless(Runnable story, UnaryOperator<Store> sabotage, String violation) {
    story.run();
    world.runToRest();
    open(sabotage);
    Violations.fires(story, violation);
    open();
  }

  private static UnaryOperator<Store> editing(String partition, String regex, String replacement) {
    return store ->
        new LyingStore(
            store,
            item -> LyingStore.edited(item, partition, body -> body.replaceAll(regex, replacement)),
            item -> false);
  }
}
