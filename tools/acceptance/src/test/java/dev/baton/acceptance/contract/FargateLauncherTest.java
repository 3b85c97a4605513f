package dev.baton.acceptance.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.support.ClosedPort;
import dev.baton.acceptance.support.ScriptedServer;
import dev.baton.shared.Json;
import dev.baton.shared.Refusal;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.lambda.LambdaEnvironment;
import dev.baton.terraform.aws.FargateLauncher;
import dev.baton.terraform.port.Launcher;
import dev.baton.terraform.port.Launcher.Presence;
import dev.baton.terraform.port.Launcher.Sighting;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The production client against a stand-in, since moto's tasks start and stop at once. */
class FargateLauncherTest {
  private static final String JOB = "job-0123456789abcdef0123-7";
  private static final String SECRET = "5e".repeat(24);
  private static final String TOKEN = JOB + "." + SECRET;

  private final EcsStandIn ecs = new EcsStandIn();
  private final Map<String, String> env = new HashMap<>();
  private InstantSource clock = InstantSource.fixed(Instant.EPOCH);
  private ScriptedServer server;

  @BeforeEach
  void start() throws IOException {
    server = new ScriptedServer(ecs);
    env.putAll(server.environment());
    env.put("BATON_RUNNER_CLUSTER", "runners");
    env.put("BATON_RUNNER_TASK", "runner:3");
    env.put("BATON_RUNNER_SUBNETS", "subnet-a,subnet-b");
    env.put("BATON_RUNNER_SECURITY_GROUP", "sg-1");
    env.put("BATON_RUNNER_TOKENS", "arn:aws:s3:::tokens");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void theTokenIsInAFileAndTheRequestOnlyNamesIt() throws IOException {
    launcher().launch(JOB, TOKEN);

    assertThat(ecs.files)
        .containsExactly(Map.entry("/tokens/" + JOB + ".env", "BATON_JOB_TOKEN=" + TOKEN + "\n"));
    JsonNode expected =
        Json.parse(
            """
            {"cluster": "runners", "taskDefinition": "runner:3", "launchType": "FARGATE",
             "clientToken": "JOB", "startedBy": "JOB",
             "networkConfiguration": {"awsvpcConfiguration": {"assignPublicIp": "ENABLED",
               "subnets": ["subnet-a", "subnet-b"], "securityGroups": ["sg-1"]}},
             "overrides": {"containerOverrides": [{"name": "runner",
               "environmentFiles": [{"type": "s3", "value": "arn:aws:s3:::tokens/JOB.env"}]}]}}
            """
                .replace("JOB", JOB));
    assertThat(ecs.tasks.get(0).request).isEqualTo(expected);
  }

  @Test
  void aLostReplyOrAChangedStackNeverGivesAJobASecondTask() {
    ecs.losesNextLaunchReply = true;
    launcher().launch(JOB, TOKEN);
    env.put("BATON_RUNNER_TASK", "runner:4");
    launcher().launch(JOB, TOKEN);

    assertThat(ecs.calls).hasSizeGreaterThanOrEqualTo(3);
    assertThat(ecs.tasks).hasSize(1);
  }

  @Test
  void aTaskIsKnownByItsJobFromWhenEcsShowsItUntilEcsForgetsIt() {
    Launcher launcher = launcher();
    launcher.launch(JOB, TOKEN);
    EcsStandIn.Task task = ecs.tasks.get(0);
    ecs.add(JOB + "0");
    ecs.add(JOB + "1").is("STOPPED", "STOPPED");
    assertThat(launcher.look(JOB).presence()).isEqualTo(Presence.UNHEARD_OF);

    task.listed = true;
    assertThat(launcher.look(JOB).presence()).isEqualTo(Presence.UNHEARD_OF);

    task.described = true;
    assertThat(launcher.look(JOB).presence()).isEqualTo(Presence.ALIVE);

    task.is("STOPPED", "STOPPED").shown.put("stoppedReason", "Essential container exited");
    task.shown
        .putArray("containers")
        .addObject()
        .put("name", "runner")
        .put("reason", "OutOfMemoryError")
        .put("exitCode", 137);
    assertThat(launcher().look(JOB))
        .isEqualTo(
            new Sighting(
                Presence.DEAD, "Essential container exited: OutOfMemoryError: exit code 137"));

    task.listed = false;
    assertThat(launcher.look(JOB).presence()).isEqualTo(Presence.UNHEARD_OF);
  }

  @ParameterizedTest
  @ValueSource(strings = {"PENDING", "RUNNING", "DEACTIVATING", "STOPPING", "DEPROVISIONING"})
  void aTaskThatIsToldToStopLivesUntilItHasAndIsToldOnce(String status) {
    ecs.add(JOB).is("RUNNING", status);
    EcsStandIn.Task other = ecs.add(JOB + "0");
    Launcher launcher = launcher();

    launcher.stop(JOB);
    launcher.stop(JOB);

    assertThat(ecs.calls).containsOnlyOnce("StopTask");
    assertThat(ecs.tasks.get(0).shown.path("desiredStatus").asText()).isEqualTo("STOPPED");
    assertThat(other.shown.path("desiredStatus").asText()).isEqualTo("RUNNING");
    assertThat(launcher.look(JOB).presence()).isEqualTo(Presence.ALIVE);
  }

  @Test
  void aStoppedTaskIsFoundBehindManyOthersOrElseTheLookFails() {
    for (int i = 0; i < 250; i++) {
      ecs.add("job-" + i).is("STOPPED", "STOPPED");
    }
    ecs.add(JOB).is("STOPPED", "STOPPED");
    assertThat(launcher().look(JOB)).isEqualTo(new Sighting(Presence.DEAD, null));

    clock = () -> Instant.ofEpochSecond(2L * ecs.calls.size());
    assertThatThrownBy(() -> launcher().look(JOB))
        .isInstanceOf(TransientFailure.class)
        .hasMessageContaining("takes too long");
  }

  @ParameterizedTest
  @CsvSource({
    "ListTasks, 400, AccessDeniedException",
    "DescribeTasks, 500, ServerException",
    "DescribeTasks, 200, INTERNAL"
  })
  void aLookThatFailsIsNeverAnAbsence(String action, int status, String type) {
    ecs.add(JOB);
    if (status == 200) {
      ecs.fail(action, type);
    } else {
      ecs.refuse(action, status, type, "No.");
    }

    assertThatThrownBy(() -> launcher().look(JOB))
        .isInstanceOf(TransientFailure.class)
        .hasMessageContainingAll(JOB, type);
    assertThatThrownBy(() -> launcher().stop(JOB)).isInstanceOf(TransientFailure.class);
  }

  @ParameterizedTest
  @CsvSource({
    "200, , Capacity is unavailable at this time, false",
    "200, , You've reached the limit on the number of vCPUs you can run concurrently, false",
    "200, , INACTIVE, true",
    "400, ClientException, You've reached the limit on the number of tasks, false",
    "400, ThrottlingException, Slow down, false",
    "400, ExpiredTokenException, The security token is expired, false",
    "500, ServerException, Broken, false",
    "400, ClusterNotFoundException, Cluster not found, true",
    "400, InvalidParameterException, The subnet does not exist, true",
    "400, AccessDeniedException, Not authorized to perform iam:PassRole, true"
  })
  void onlyALaunchThatWaitingCannotHelpIsRefused(
      int status, String type, String said, boolean refused) {
    if (status == 200) {
      ecs.fail("RunTask", said);
    } else {
      ecs.refuse("RunTask", status, type, said);
    }

    assertThatThrownBy(() -> launcher().launch(JOB, TOKEN))
        .isInstanceOf(refused ? Refusal.class : TransientFailure.class)
        .hasMessageContaining(said)
        .hasMessageNotContaining(SECRET)
        .hasNoCause();
  }

  @Test
  void noTaskStartsWithoutItsToken() throws IOException {
    try (ClosedPort closed = new ClosedPort()) {
      env.put("AWS_ENDPOINT_URL_S3", closed.endpoint().toString());

      assertThatThrownBy(() -> launcher().launch(JOB, TOKEN))
          .isInstanceOf(TransientFailure.class)
          .hasMessageNotContaining(SECRET);
    }
    assertThat(ecs.calls).isEmpty();
  }

  @Test
  void switchedOffItNamesTheParameterAndCallsNothing() {
    env.replaceAll((name, value) -> name.startsWith("BATON_") ? "" : value);
    Launcher launcher = launcher();

    assertThatThrownBy(() -> launcher.launch(JOB, TOKEN))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("RunnerImage");
    assertThat(launcher.isSwitchedOff()).isTrue();
    launcher.stop(JOB);
    assertThat(launcher.look(JOB).presence()).isEqualTo(Presence.UNHEARD_OF);
    assertThat(ecs.calls).isEmpty();
    assertThat(ecs.files).isEmpty();
  }

  private Launcher launcher() {
    return FargateLauncher.from(new LambdaEnvironment(env), clock);
  }
}
