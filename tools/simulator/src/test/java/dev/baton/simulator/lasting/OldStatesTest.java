package dev.baton.simulator.lasting;

import static dev.baton.simulator.lasting.Estate.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.KillSweep;
import dev.baton.simulator.MemoryBlobs;
import dev.baton.simulator.terraform.SimulatedState;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OldStatesTest {
  private final Estate estate = new Estate(1);

  @AfterEach
  void close() {
    estate.close();
  }

  @Test
  void aStateGoes90DaysAfterItWasReplacedUnlessItIsAmongTheLatestTen() {
    estate.adopt("lab", unchecked());
    save(estate, "lab", 2, 3);
    pass(estate, 60);
    save(estate, "lab", 4, 15);

    pass(estate, 29);
    assertThat(versions(estate, "lab")).isEqualTo(range(1, 15));
    pass(estate, 2);
    assertThat(versions(estate, "lab")).isEqualTo(range(3, 15));
    pass(estate, 1000);
    assertThat(versions(estate, "lab")).isEqualTo(range(6, 15));

    assertThat(estate.world.blobs().keys()).as("ten states, a module and variables").hasSize(12);
    Api.Reply gone = estate.get("/v1/runs/lab/state?version=5");
    assertThat(gone.status() + " " + gone.message()).startsWith("404 version 5 of lab has expired");
    assertThat(estate.get("/v1/runs/lab/versions").body().has("nextCursor")).isFalse();
    estate.succeed(estate.down("lab"));
    estate.world.runToRest();
  }

  @Test
  void aBackupThatEqualsTheAdoptedStateOutlivesThatVersion() {
    JsonNode same = Json.tree(SimulatedState.of("lab", 7, 3).describe().file());
    estate.adopt("lab", unchecked().set("backup", same));
    save(estate, "lab", 2, 11);

    pass(estate, 91);

    assertThat(versions(estate, "lab")).isEqualTo(range(2, 11));
    assertThat(canBePulled(estate, "lab", "backup")).isTrue();
  }

  @Test
  void aRunThatIsLockedOrWhoseDestroyFailedKeepsEveryState() {
    for (String run : List.of("lab", "locked")) {
      estate.adopt(run, unchecked());
      save(estate, run, 2, 12);
    }
    estate.post(backend(estate, "locked", "lock"), with("ID", "mine"));
    estate.world.expectError("destroy failed");
    estate.whole.runs().cloud().refuseToDelete("lab/1", true);
    estate.whole.fleet().finish(estate.down("lab"));
    assertThat(estate.get("/v1/runs/lab").body().path("status").asText()).isEqualTo("failed");

    pass(estate, 91);

    assertThat(versions(estate, "lab")).containsAll(range(1, 13));
    assertThat(versions(estate, "locked")).isEqualTo(range(1, 12));
  }

  @Test
  void everyPageOfRunsIsReached() {
    IntStream.range(0, 50).forEach(n -> estate.adopt("a" + n, unchecked()));
    estate.adopt("lab", unchecked());
    save(estate, "lab", 2, 11);

    pass(estate, 91);

    assertThat(versions(estate, "lab")).isEqualTo(range(2, 11));
  }

  @Test
  void aKillAfterAnyWriteLeavesNoDeadLinkAndNoBlobBehind() {
    int writes =
        KillSweep.run(
            List.of("terraform"),
            call -> call.by("terraform") && call.port() == Call.Port.STORE_WRITE,
            faults -> {
              try (Estate it = new Estate(1)) {
                it.adopt("lab", unchecked());
                save(it, "lab", 2, 12);
                faults.accept(it.world.faults());
                it.world.skip(Duration.ofDays(91));
                it.world.runFor(Duration.ofSeconds(20));
                assertThat(versions(it, "lab")).containsAll(range(3, 12));

                it.world.runFor(Duration.ofMinutes(2));
                assertThat(it.items("run-state#")).hasSize(9);
                assertThat(it.world.blobs().keys()).hasSize(12);
                return it.world.faults().injected();
              }
            });
    assertThat(writes).isGreaterThanOrEqualTo(6);
  }

  private static ObjectNode unchecked() {
    return Json.object().put("check", false);
  }

  private static void save(Estate estate, String run, int from, int to) {
    for (int version : range(from, to)) {
      String state = SimulatedState.of(run, 10 + version, 3).text();
      Api.Reply saved =
          estate.world.api().call("POST", backend(estate, run, "state"), Map.of(), state);
      assertThat(saved.status()).as("%s", saved).isEqualTo(200);
    }
  }

  private static String backend(Estate estate, String run, String address) {
    return estate.get("/v1/runs/" + run).body().path("backend").path(address).asText();
  }

  private static void pass(Estate estate, int days) {
    estate.world.skip(Duration.ofDays(days));
    estate.world.runFor(Duration.ofMinutes(2));
  }

  /** Those that are listed, oldest first. Each must be there to be pulled. */
  private static List<Integer> versions(Estate estate, String run) {
    List<String> listed =
        estate.get("/v1/runs/" + run + "/versions").body().findValuesAsText("version");
    assertThat(listed).allMatch(version -> canBePulled(estate, run, version));
    return listed.stream().map(Integer::valueOf).sorted().toList();
  }

  private static boolean canBePulled(Estate estate, String run, String version) {
    JsonNode url = estate.get("/v1/runs/" + run + "/state?version=" + version).body().at("/urls/0");
    return estate.world.blobs().contains(MemoryBlobs.keyOf(URI.create(url.asText())));
  }

  private static List<Integer> range(int from, int to) {
    return IntStream.rangeClosed(from, to).boxed().toList();
  }
}
