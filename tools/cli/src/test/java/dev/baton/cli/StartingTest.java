package dev.baton.cli;

import static dev.baton.cli.Script.DEPLOY;
import static dev.baton.cli.Script.HANG_UP;
import static dev.baton.cli.Script.error;
import static dev.baton.cli.Script.operation;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class StartingTest {
  private final Script script = new Script();
  private final Shell shell = script.shell();

  @AfterEach
  void stop() {
    script.close();
  }

  @ParameterizedTest
  @CsvSource({"400,2", "413,2", "401,3", "403,3", "404,3", "405,3", "409,3", "412,3", "500,5"})
  void aFinalErrorIsPassedOnWithItsExitCodeAndNotRetried(int status, int exit) {
    script.on(DEPLOY, error(status, "some_code"));
    deploy().fails(exit, "some_code");
    assertThat(script.received).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "200,<html>",
    "200,{}",
    "200,[]",
    "202,''",
    "302,''",
    "307,''",
    "404,<html>",
    "403,{}"
  })
  void aReplyThatIsNotBatonsIsNeitherBelievedNorFollowed(int status, String body) {
    script.on(DEPLOY, new Script.Answer(status, body));
    assertThat(deploy().fails(5, "bad_reply").err()).contains("check BATON_URL");
    assertThat(script.received).hasSize(1);
  }

  @Test
  void aReplyThatIsTooLongIsNeitherBelievedNorAskedForAgain() {
    script.on(DEPLOY, new Script.Answer(202, "{\"id\": \"op-1\"}" + " ".repeat(16 << 20)));
    deploy().fails(5, "bad_reply");
    assertThat(script.received).hasSize(1);
  }

  @Test
  void retriesUseOneKeyAndTheNextCommandAnother() {
    script.on(
        DEPLOY,
        HANG_UP,
        new Script.Answer(500, "{\"message\": \"Internal Server Error\"}"),
        new Script.Answer(502, "<html>"),
        error(503, "unavailable"),
        new Script.Answer(429, "{}"),
        operation("running"));
    assertThat(deploy().exits(0).at("/id")).isEqualTo("op-1");
    assertThat(keys()).hasSize(6).doesNotContainNull().containsOnly(keys().get(0));

    deploy().exits(0);
    assertThat(keys().get(6)).isNotEqualTo(keys().get(0));
  }

  @Test
  void givingUpOnAStartThatMayHaveArrivedGivesItsKey() {
    script.on(DEPLOY, HANG_UP);
    Shell.Result result = deploy().fails(5, "unreachable");
    assertThat(result.at("/error/key")).isEqualTo(keys().get(0));
    assertThat(result.err()).contains("--key=" + keys().get(0));
    assertThat(shell.time.now()).isEqualTo(Duration.ofMinutes(1));
    assertThat(script.received).hasSize(shell.time.sleeps.size() + 1);
  }

  @Test
  void aRefusalAfterALostReplyGivesTheKeyQuotedForAShell() {
    script.on(DEPLOY, HANG_UP, error(401, "unauthenticated"));
    assertThat(deploy("--key", "it's $HOME").fails(3, "unauthenticated").err())
        .contains("--key='it'\\''s $HOME'");
  }

  @Test
  void controlCDuringAStartGivesItsKey() {
    script.on(DEPLOY, HANG_UP, operation("running"));
    shell.time.onSleep = shell::pressControlC;
    assertThat(deploy().at("/error/key")).isEqualTo(keys().get(0));
  }

  @Test
  void aControlPlaneThatWasNeverReachedIsGivenUpSoon() {
    script.close();
    assertThat(deploy().fails(5, "unreachable").out()).doesNotContain("--key");
    assertThat(shell.time.now()).isEqualTo(Duration.ofSeconds(2));
  }

  @Test
  void aCleanUpIsWaitedOutAndAnnouncedOnce() {
    script.on(DEPLOY, error(429, "busy"), error(429, "busy"), operation("running"));
    assertThat(deploy().exits(0).err()).containsOnlyOnce("Waiting for its turn");
  }

  @ParameterizedTest
  @CsvSource({"--key=k,7m", "--timeout=10s,10s", "--timeout=8m,8m"})
  void aCleanUpThatDoesNotEndIsARefusal(String option, String waited) {
    script.on(DEPLOY, error(429, "busy"));
    deploy(option).fails(3, "busy");
    assertThat(Durations.format(shell.time.now())).isEqualTo(waited);
  }

  @Test
  void onlyTheOptionsThatWereGivenAreSent() throws Exception {
    script.on(DEPLOY, operation("running"));
    deploy().exits(0);
    assertThat(Json.parse(script.received.get(0).body()).fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder("fileName", "flyToml");

    shell.stdin = "{}".getBytes(UTF_8);
    shell
        .run(
            "deploy --detach --machine-config - --app shop --image a:1 --count 2 --count web=3"
                + " --region ams,iad --region syd --health-timeout 90s --settle 0"
                + " --secrets-version 4 --concurrency 5 --leave m1 --leave m2"
                + " --adopt --keep-old 15m --require-approval --approval-timeout 2h")
        .exits(0);
    String expected =
        """
        {'machineConfig': '{}', 'fileName': 'stdin', 'app': 'shop', 'image': 'a:1', 'count': 2,
         'counts': {'web': 3}, 'regions': ['ams', 'iad', 'syd'], 'healthTimeout': '1m30s',
         'settle': '0s', 'secretsVersion': 4, 'concurrency': 5, 'leave': ['m1', 'm2'],
         'adopt': true, 'keepOld': '15m', 'requireApproval': true, 'approvalTimeout': '2h'}
        """;
    assertThat(Json.parse(script.received.get(1).body()))
        .isEqualTo(Json.parse(Script.ok(expected).body()));
  }

  @Test
  void detachingFromARepeatedKeyThatFailedIsNoSuccess() {
    script.on(DEPLOY, operation("failed"));
    assertThat(deploy().exits(1).at("/state")).isEqualTo("failed");
  }

  @Test
  void anAppThatNeedsAdoptingIsARefusal() {
    script.on(
        DEPLOY, operation("failed", "'error': {'code': 'needs_adopt', 'message': 'pass --adopt'}"));
    deploy().fails(3, "needs_adopt");
  }

  @Test
  void anApprovalWhoseReplyWasLostIsFollowedAllTheSame() {
    script.on("POST /v1/operations/op-1/approve", HANG_UP, error(409, "not_waiting"));
    script.on(Script.OPERATION, operation("succeeded"));
    assertThat(shell.run("op approve op-1 --json").exits(0).at("/state")).isEqualTo("succeeded");
    shell.run("op approve op-1 --json").fails(3, "not_waiting");
  }

  private Shell.Result deploy(Object... options) {
    Object[] words = Stream.concat(Stream.of(Shell.example()), Arrays.stream(options)).toArray();
    return shell.run("deploy --json --detach -c", words);
  }

  private List<String> keys() {
    return script.received.stream().map(Script.Received::key).toList();
  }
}
