package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each demo starts as a user's would: from the release, or from a fresh clone. */
class DemoTest {
  /** Each would stop a control plane or a client that heeded it. */
  private static final Map<String, String> DISTRACTIONS =
      Map.of("BATON_URL", "nowhere", "FLY_API_TOKEN", "a\nb", "FLY_FLAPS_BASE_URL", "nowhere");

  @TempDir static Path programs;
  @TempDir Path home;

  private final Installations installations = new Installations(programs);

  @Test
  void fromTheReleaseADeploySurvivesTheKillWithNoFailedRequest() throws Exception {
    try (Baton demo =
        Baton.installed(installations.release(), home, DISTRACTIONS, "demo", "--json")) {
      int exit = demo.awaitExit();
      JsonNode report = demo.json();

      assertThat(report.path("state").asText()).as("%s", demo.output()).isEqualTo("succeeded");
      assertThat(report.path("failures").asInt(-1)).as("%s", demo.output()).isZero();
      assertThat(report.path("servedWhileDown").asInt()).isPositive();
      assertThat(report.at("/answeredBy/v1").asInt() + report.at("/answeredBy/v2").asInt())
          .isEqualTo(report.path("requests").asInt());
      assertThat(report.path("servingAtEnd")).map(JsonNode::asText).containsExactly("v2");
      assertThat(report.path("stepAtKill").asText()).isIn("prove", "settle");
      assertThat(demo.output()).contains("stand-in");

      // A busy computer may resume late. Then the demo must say so, and nothing else.
      double seconds = report.path("secondsToResume").asDouble();
      assertThat(seconds).isPositive();
      assertThat(exit).as("%s", demo.output()).isEqualTo(seconds <= 5 ? 0 : 1);
      assertThat(report.at("/error/message").asText())
          .isEqualTo(seconds <= 5 ? "" : "the deploy did not resume within 5 s");
      assertNothingIsLeft();
    }
  }

  /** Through Traefik where that is installed. */
  @Test
  void fromACloneAMoveSurvivesTheKillWithNoLostWrite() throws Exception {
    Site.requireLinux();
    try (Baton demo =
        Baton.installed(installations.gitClone(), home, DISTRACTIONS, "demo", "move", "--json")) {
      JsonNode report = demo.exits(0).json();

      assertThat(report.path("acknowledged").asInt()).isGreaterThanOrEqualTo(60);
      assertThat(report.path("lost").asInt(-1)).isZero();
      assertThat(report.path("integrity").asText()).isEqualTo("ok");
      assertThat(report.path("pauseSeconds").asDouble()).isPositive();
      assertThat(demo.output())
          .contains(
              "SIGKILL", report.path("traefik").asBoolean() ? "through Traefik" : "not on PATH");
      assertNothingIsLeft();
    }
  }

  @Test
  void fromACloneCtrlCLeavesNothingBehind() throws Exception {
    try (Baton demo = Baton.installed(installations.gitClone(), home, Map.of(), "demo", "--json")) {
      demo.awaitOutput("Sending steady requests");
      assertThat(home).isDirectoryContaining("glob:**/baton-demo-*");

      demo.signal("INT").exits(130);

      assertThat(demo.json().at("/error/code").asText()).isEqualTo("interrupted");
      assertNothingIsLeft();
    }
  }

  /** These get only some of the jars, and an archive that a JVM would ignore if it did not fit. */
  @Test
  void theReleaseReadsAControlPlaneWithTheClassesThatItHasArchived() throws Exception {
    Path baton = installations.release();
    try (Dev dev = new Dev(home)) {
      dev.start(Map.of());
      var env =
          Map.of(
              "BATON_URL",
              dev.url().toString(),
              "BATON_TOKEN",
              dev.token(),
              "JAVA_TOOL_OPTIONS",
              "-Xshare:on");

      assertThat(Baton.installed(baton, home, env, "status", "--json").exits(0).json().has("apps"))
          .isTrue();
      assertThat(
              Baton.installed(baton, home, env, "op", "list", "--json")
                  .exits(0)
                  .json()
                  .has("operations"))
          .isTrue();
      assertThat(
              Baton.installed(baton, home, env, "box", "list", "--json")
                  .exits(0)
                  .json()
                  .has("boxes"))
          .isTrue();
    }
    assertThat(baton.toRealPath().resolveSibling("cache").toFile().listFiles())
        .singleElement()
        .satisfies(it -> assertThat(it).isNotEmpty());
  }

  private void assertNothingIsLeft() throws IOException {
    assertThat(Baton.processesIn(home)).isEmpty();
    assertThat(home).isDirectoryNotContaining(it -> !it.toString().matches(".*\\.(out|err)"));
  }
}
