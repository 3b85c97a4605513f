package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.shared.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the CLI finds out by itself, and how it reports. */
class DoctorCommandTest {
  private static final String WHOAMI = "GET /v1/whoami";
  private static final String CHECKS = "GET /v1/probes/7/checks";

  private final Script script =
      new Script()
          .on(WHOAMI, Script.ok("{'name': 'ada', 'scopes': ['*:read']}"))
          .on("POST /v1/probes", Script.ok("{'probe': '7', 'pending': ['deploy']}"))
          .on("GET /v1/probes/7", Script.ok("{'probe': '7', 'pending': []}"))
          .on(CHECKS, Script.ok("{'checks': []}"));
  private final Shell shell = script.shell();

  @BeforeEach
  void agree() {
    apiIs(Version.current(), Duration.ZERO);
  }

  @AfterEach
  void stop() {
    script.close();
  }

  @Test
  void aFaultComesLastWithItsFixAndFailsTheCommand() {
    assertThat(shell.run("doctor").exits(0).out()).endsWith("Nothing is broken.\n");

    script.on(
        CHECKS,
        Script.ok(
            "{'checks': [{'name': 'reaper', 'status': 'broken', 'message': 'silent', 'fix': 'Wake"
                + " it.'}, {'name': 'runner', 'status': 'ok', 'message': 'fine'}]}"));

    assertThat(shell.run("doctor").exits(1).out())
        .matches("(?s).*fine\nbroken +reaper +silent\n +Fix: Wake it.\n\n1 check failed.\n");
    assertThat(shell.run("doctor --json").exits(1).at("/healthy")).isEqualTo("false");
  }

  @Test
  void itWaitsForASlowFunctionOnlyUntilTheTimeout() {
    script.on("GET /v1/probes/7", Script.ok("{'probe': '7', 'pending': ['deploy']}"));

    assertThat(shell.run("doctor --timeout 3s").err()).contains("Waiting for deploy");

    assertThat(shell.time.now()).isEqualTo(Duration.ofSeconds(3));
    assertThat(script.received(CHECKS)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"3, 0, warning, behind", "-3, 0, warning, ahead of", "60, 1, broken, behind"})
  void aWrongClock(int minutes, int exit, String status, String words) {
    apiIs(Version.current(), Duration.ofMinutes(minutes));

    finds(exit, "clock", status, words);
  }

  @Test
  void anApiOfAnotherRelease() {
    apiIs("0.0.1", Duration.ZERO);
    finds(0, "version/cli", "warning", "the API is 0.0.1");

    script.on(WHOAMI, Script.error(404, "unknown_route"));
    finds(3, "version/cli", "broken", "sam deploy");
  }

  @Test
  void aTokenThatExpiresSoonIsRefusedOrIsTooNarrow() {
    script.on(
        WHOAMI,
        Script.ok(
            "{'name': 'ci', 'expiresAt': '%s'}".formatted(Instant.now().plus(Duration.ofDays(6)))));
    finds(0, "token", "warning", "baton token create");

    script.on("POST /v1/probes", Script.error(403, "forbidden"));
    finds(3, "scope", "broken", "*:read");

    script.on(WHOAMI, Script.error(401, "unauthenticated"));
    finds(3, "token", "broken", "baton init");
  }

  @Test
  void aPlaneThatCannotReachItsTableOrCannotBeReached() {
    script.on(WHOAMI, Script.error(503, "unavailable"));
    finds(5, "api", "broken", "table");

    script.on(WHOAMI, new Script.Answer(502, "<html>"));
    finds(5, "api", "broken", "ApiUrl");
  }

  @Test
  void aLoginThatIsMissingOrThatOthersCanRead(@TempDir Path home) throws IOException {
    shell.environment.put("HOME", home.toString());
    shell.environment.remove("BATON_TOKEN");
    finds(2, "login", "broken", "baton login URL");

    shell.stdin = Script.TOKEN.getBytes(UTF_8);
    Path file = Path.of(shell.run("login --json").exits(0).at("/file"));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    finds(0, "login", "warning", "chmod 600");
  }

  private void apiIs(String version, Duration ahead) {
    script.on(
        "GET /v1/version",
        Script.ok("{'version': '%s', 'time': '%s'}".formatted(version, Instant.now().plus(ahead))));
  }

  private void finds(int exit, String name, String status, String words) {
    assertThat(shell.run("doctor --json").exits(exit).json().path("checks"))
        .filteredOn(check -> check.path("name").asText().equals(name))
        .singleElement()
        .satisfies(check -> assertThat(check.path("status").asText()).isEqualTo(status))
        .satisfies(check -> assertThat(check.toString()).contains(words, "\"fix\""));
  }
}
