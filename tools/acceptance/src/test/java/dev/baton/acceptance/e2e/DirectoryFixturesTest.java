package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.support.ClosedPort;
import dev.baton.agent.linux.LinuxAgent;
import dev.baton.local.ControlPlane;
import dev.baton.local.Options;
import dev.baton.shared.Lists;
import dev.baton.shared.Log;
import dev.baton.standin.StandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Today's {@code baton dev} and agent on the directories that earlier ones left. */
class DirectoryFixturesTest {
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private final Log log =
      (level, message) -> {
        if (level == Log.Level.ERROR) {
          errors.add(message);
        }
      };
  private Path home;

  static List<DirectoryFixture> fixtures() throws IOException {
    return DirectoryFixture.all();
  }

  @BeforeEach
  void findHome(@TempDir Path dir) throws IOException {
    Site.requireLinux();
    home = dir.toRealPath();
  }

  @AfterEach
  void endWorkloads() throws IOException {
    Site.endProcessesIn(home);
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void whatWasInFlightFinishesAndLaterExpires(DirectoryFixture fixture) throws Exception {
    fixture.unpack(home);
    try (ControlPlane plane = startPlane("3650d");
        LinuxAgent agent = startAgent(plane.url().toString())) {
      List<JsonNode> operations =
          json(plane, "op", "list").path("operations").valueStream().toList();
      for (JsonNode operation : operations) {
        String id = operation.path("id").asText();
        Baton.eventually(id, () -> json(plane, "op", "show", id).has("endedAt"));
        JsonNode ended = json(plane, "op", "show", id);
        assertThat(ended.path("state").asText()).as("%s", ended).isEqualTo("succeeded");
      }

      assertThat(operations)
          .map(it -> it.path("kind").asText())
          .contains("deploy", "bundle-apply", "instance-restore");
      assertThat(Dev.answers(StandIn.startOrAttach(home.resolve("dev/stand-in")).appUrl("hello")))
          .singleElement()
          .asString()
          .contains("team/hello:v2");
      assertThat(
              json(plane, "bundle", "show", "base", "--box", Site.BOX)
                  .path("resources")
                  .findValuesAsText("id"))
          .containsExactly("new");
      String restore =
          operations.stream()
              .filter(it -> it.path("kind").asText().equals("instance-restore"))
              .findFirst()
              .orElseThrow()
              .path("id")
              .asText();
      assertThat(home.resolve("agent/copies/db/" + restore + "/data/note.txt"))
          .hasContent("in the snapshot");
      assertThat(run(plane, "run", "pull", "lab").out()).isEqualTo(DirectoryFixtureWriter.STATE);
      assertThat(json(plane, "capacity", "show", "train").path("state").asText())
          .isEqualTo("granted");
      assertThat(agent.ending()).isEmpty();
    }
    try (ControlPlane plane = startPlane("1m")) {
      Baton.eventually("the expiry", () -> !run(plane, "op", "list").out().contains("run-adopt"));
      assertThat(run(plane, "run", "pull", "lab").out()).isEqualTo(DirectoryFixtureWriter.STATE);
    }
    assertThat(errors).isEmpty();
  }

  @Test
  void aDirectoryOfALaterFormatIsRefusedAndLeftAsItIs() throws Exception {
    fixtures().get(0).unpack(home);
    List<Path> files =
        List.of(home.resolve("dev/dev.json"), home.resolve("agent/enrollment/identity.json"));
    for (Path file : files) {
      Files.writeString(file, Files.readString(file).replace("\"format\":1", "\"format\":99"));
    }

    assertThatThrownBy(() -> startPlane("90d").close()).hasMessageContaining("upgrade Baton");
    try (ClosedPort nobody = new ClosedPort()) {
      assertThatThrownBy(() -> startAgent(nobody.endpoint().toString()).close())
          .hasMessageContaining("has format 99");
    }

    assertThat(files).allSatisfy(file -> assertThat(file).content().contains("\"format\":99"));
  }

  private ControlPlane startPlane(String retention) {
    Path dir = home.resolve(DirectoryFixture.DEV);
    return ControlPlane.start(
        new Options(dir, 0, false, Map.of("BATON_RETENTION", retention)), log);
  }

  private LinuxAgent startAgent(String url) throws IOException {
    var env = Map.of("PATH", DirectoryFixture.searchPath(), "BATON_CONTAINER_ENGINE", "podman");
    Path dir = home.resolve(DirectoryFixture.AGENT);
    return LinuxAgent.start(
        new LinuxAgent.Start(dir, url, null, Duration.ofMillis(200), null, "test", env, null),
        log,
        box -> {});
  }

  private static JsonNode json(ControlPlane plane, String... args) throws IOException {
    return run(plane, Lists.plus(List.of(args), "--json").toArray(String[]::new)).json();
  }

  private static Ran run(ControlPlane plane, String... args) {
    return Ran.of(
        Map.of("BATON_URL", plane.url().toString(), "BATON_TOKEN", plane.token()), "", args);
  }
}
