package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class PivotTest {
  private static final Path EXAMPLE = Project.root().resolve("examples/pivot");
  private static final String[] RETIRE = {"temp-plane", "--successor", "control/plane"};

  @TempDir Path home;
  private int temporary;
  private int permanent;

  @BeforeEach
  void choosePorts() throws IOException {
    Site.requireLinux();
    temporary = Site.freePort();
    do {
      permanent = Site.freePort();
    } while (permanent == temporary);
  }

  @Test
  void aPlaneAnswersThroughARefusedAKilledAndAFinishedRetirement() throws Exception {
    try (Site site = new Site(home, builder -> {})) {
      Files.copy(EXAMPLE.resolve("Plane.java"), site.home.resolve("Plane.java"));
      String original = "\uFEFF" + example("foundation", site).replace("\n", "\r\n");
      Path foundation = Files.writeString(home.resolve("foundation.jsonc"), original);
      Path control = home.resolve("control.jsonc");
      site.open().setSecret("PLANE_KEY", "key");
      site.bundle("apply", foundation).exits(0);

      try (Prober prober = new Prober(temporary, permanent)) {
        // Without its key the permanent plane listens, and can do no job.
        String keyless = example("control", site).replace("\"PLANE_KEY\"", "");
        Files.writeString(control, keyless.replace("/job\"", "/job\", \"timeout\": \"1s\""));
        site.bundle("apply", control).exits(0);
        assertThat(site.bundle("retire", foundation, RETIRE).exits(3).output()).contains("503");
        assertThat(Files.readString(foundation)).isEqualTo(original);

        site.bundle("apply", Files.writeString(control, example("control", site))).exits(0);
        site.startBundle("retire", foundation, RETIRE).awaitOutput("Dropped temp-plane").kill();
        site.agent().kill();
        site.startAgent();
        JsonNode result = site.bundle("retire", foundation, RETIRE).exits(0).json().path("result");

        assertThat(result.path("name").asText()).isEqualTo("temp-plane");
        assertThat(result.path("gone").asBoolean()).isTrue();
        assertThat(result.path("file").asText()).isEqualTo(foundation.toString());
        assertThat(Prober.ask(temporary)).isEmpty();
        Baton.eventually("the permanent plane", () -> prober.answered().contains("permanent"));
        assertThat(prober.answered()).containsOnly("temporary", "permanent");
      }
      assertThat(Files.readString(foundation))
          .startsWith("\uFEFF")
          .contains("Outlives both planes", "\r\n")
          .doesNotContain("temp-plane", "Stands in");
      assertThat(
              site.bundle("retire", foundation, RETIRE)
                  .exits(0)
                  .json()
                  .at("/result/already")
                  .asBoolean())
          .isTrue();

      Files.writeString(foundation, original);
      assertThat(site.bundle("apply", foundation).exits(3).output())
          .contains("--revive temp-plane");

      site.run("box", "remove", Site.BOX).exits(3);
      site.run("box", "fence", Site.BOX, "--reason", "switched off").exits(0);
      site.bundle("apply", control).exits(3);
      site.run("box", "remove", Site.BOX).exits(0);
    }
  }

  @Test
  void theReadmeRunsAsWritten() throws Exception {
    var ports = Map.of("TEMP_PORT", "" + temporary, "PLANE_PORT", "" + permanent);

    assertThat(Readme.run(EXAMPLE, home, ports)).contains("temp-plane is gone", "\npermanent\n");
  }

  private String example(String name, Site site) throws IOException {
    return Files.readString(EXAMPLE.resolve(name + ".jsonc"))
        .replace("[\"java\",", "[\"java\", \"-XX:TieredStopAtLevel=1\", \"-XX:+UseSerialGC\",")
        .replace("@WORK@", site.home.toString())
        .replace("@TEMP_PORT@", "" + temporary)
        .replace("@PLANE_PORT@", "" + permanent);
  }
}
