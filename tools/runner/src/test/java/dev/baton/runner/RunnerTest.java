package dev.baton.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.shared.Json;
import dev.baton.terraform.contract.model.Report;
import dev.baton.terraform.contract.model.Report.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A shell script stands in for Terraform here, for what the real one does only by chance. */
class RunnerTest extends RunnerFixture {
  private static final String PLAN = plan("aws_vpc", "aws_vpc");
  private static final String SAVE = write(9);

  /** As Terraform does, it saves at the first signal. It also counts them. */
  private static final String UNTIL_STOPPED =
      "trap 'echo TERM >> \"$OUT/signals\"' TERM; touch \"$OUT/applying\";"
          + " until [ -e \"$OUT/signals\" ]; do sleep 0.05; done; sleep 0.5; "
          + SAVE
          + "; exit 1";

  @BeforeEach
  void haveAState() {
    plane.state = state(1);
  }

  @Test
  void saysThatItDestroysBeforeItDoesAndSavesBeforeItReports() throws Exception {
    script(PLAN, event("apply_complete", "aws_vpc") + SAVE);

    assertThat(run()).isZero();

    assertThat(plane.report).isEqualTo(new Report(Result.DONE, 1, null));
    assertThat(plane.saved).containsExactly(state(9));
    assertThat(plane.calls)
        .startsWith("begin")
        .containsSubsequence("destroying", "state")
        .endsWith("report");
    assertThat(plane.lines).contains("Destroyed aws_vpc.it").noneMatch(it -> it.contains("id-1"));
  }

  @Test
  void aCheckOnlyPlans() throws Exception {
    plane.destroy = false;
    script(PLAN, SAVE);

    run();

    assertThat(plane.report).isEqualTo(new Report(Result.DONE, 1, null));
    assertThat(commands()).containsExactly("init", "plan");
    assertThat(plane.calls).doesNotContain("destroying", "state");
  }

  @Test
  void everyCallOutlastsAnOutage() throws Exception {
    Stream.of("begin", "blobs", "progress", "destroying", "uploads", "state", "report")
        .forEach(route -> plane.failOnce(route, 503, "unavailable"));
    script(PLAN, SAVE);

    assertThat(run()).isZero();

    assertThat(plane.report.result()).isEqualTo(Result.DONE);
    assertThat(plane.saved).containsExactly(state(9));
    assertThat(plane.begins).hasSize(2).containsOnly(plane.begins.get(0));
    assertThat(plane.lines).containsOnlyOnce("Planning with stand-in");
  }

  @ParameterizedTest
  @CsvSource({"401,unauthenticated", "409,job_taken"})
  void doesNothingWithAJobThatIsNotItsOwn(int status, String code) throws Exception {
    plane.failOnce("begin", status, code);
    script(PLAN, SAVE);

    assertThat(run()).isZero();

    assertThat(plane.calls).containsExactly("begin");
    assertThat(commands()).isEmpty();
  }

  @Test
  void destroysNothingUnlessTheControlPlaneKnows() throws Exception {
    plane.failOnce("destroying", 401, "unauthenticated");
    script(PLAN, SAVE);

    run();

    assertThat(commands()).containsExactly("init", "plan");
    assertThat(plane.report).isNull();
  }

  @Test
  void aReplyThatIsCutShortIsNoAnswer() {
    plane.failOnce("begin", 409, "missing_secret");
    plane.cutShortOnce("report");

    run();

    assertThat(plane.calls).containsExactly("begin", "report", "report");
  }

  @Test
  void aRefusedBeginningIsReported() {
    plane.failOnce("begin", 409, "missing_secret");

    run();

    assertThat(plane.report).isEqualTo(new Report(Result.UNFIT, 0, "it says missing_secret"));
  }

  @Test
  void withoutTerraformItIsUnfit() {
    settings.put("PATH", dir.toString());

    run();

    assertThat(plane.report.result()).isEqualTo(Result.UNFIT);
    assertThat(plane.report.message()).contains("neither tofu nor terraform", "BATON_TERRAFORM");
  }

  @ParameterizedTest
  @CsvSource({"'',tofu", "tofu,tofu", "terraform,terraform"})
  void theLockFileChoosesBetweenTheTwoBinariesAndIsReadOnly(String lockedBy, String chosen)
      throws Exception {
    Path binary = script(PLAN, SAVE);
    settings.remove(Settings.TERRAFORM);
    settings.put("PATH", dir + ":" + settings.get("PATH"));
    Files.createSymbolicLink(dir.resolve("tofu"), binary);
    Files.createSymbolicLink(dir.resolve("terraform"), binary);
    if (!lockedBy.isEmpty()) {
      plane.module.put(".terraform.lock.hcl", "# Kept by \"" + lockedBy + " init\".\n");
    }

    run();

    assertThat(plane.lines).contains("Planning with " + chosen);
    assertThat(read("arguments").contains("-lockfile=readonly")).isEqualTo(!lockedBy.isEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          aws_vpc              | ''           | false | ALL_GONE | Every aws object looks gone: aws_vpc.it.
          aws_vpc random_id    | random_id    | false | ALL_GONE | Every aws object looks gone: aws_vpc.it.
          aws_vpc aws_iam_role | aws_iam_role | false | ALL_GONE | Every aws object looks gone: aws_vpc.it.
          aws_vpc dns_a_record | aws_vpc      | false | ALL_GONE | Every dns object looks gone: dns_a_record.it.
          aws_vpc aws_subnet   | ''           | true  | DONE     | 2 objects looked gone already: aws_subnet.it, aws_vpc.it.
          aws_vpc aws_subnet   | aws_subnet   | false | DONE     | 1 object looked gone already: aws_vpc.it.
          local_file           | ''           | false | DONE     |
          """)
  void stopsIfAWholeGroupOfObjectsLooksGone(
      String stored, String found, boolean accept, Result result, String message) throws Exception {
    plane.acceptGone = accept;
    script(plan(stored, found), SAVE);

    run();

    assertThat(plane.report.result()).isEqualTo(result);
    assertThat(plane.report.message()).isEqualTo(message);
    assertThat(commands().contains("apply")).isEqualTo(result == Result.DONE);
  }

  @Test
  void aPlanThatCannotBeReadIsNotApplied() throws Exception {
    script("echo '{\"type\": \"outputs\", \"private'; head -c 2000000 /dev/zero", SAVE);

    run();

    assertThat(plane.report.message()).isEqualTo("plan exited with 0 and gave no reason");
    assertThat(commands()).doesNotContain("apply");
  }

  @Test
  void savesEachWholeStateAndNoHalfOne() throws Exception {
    String half = "printf '{\"version\":4,\"serial\":3' > \"$state\"; sleep 1.5; ";
    script(PLAN, write(2) + "; until [ -e \"$OUT/go\" ]; do sleep 0.05; done; " + half + SAVE);

    CompletableFuture<Integer> exit = start();
    eventually(() -> !plane.saved.isEmpty());
    Files.createFile(dir.resolve("go"));
    exit.join();

    assertThat(plane.saved).containsExactly(state(2), state(9));
  }

  @Test
  void savesTheStateThatTerraformCouldNotWrite() throws Exception {
    script(PLAN, "state=errored.tfstate; " + SAVE + "; echo 'Error: disk full'; exit 1");

    run();

    assertThat(plane.saved).containsExactly(state(9));
    assertThat(plane.report).isEqualTo(new Report(Result.FAILED, 1, "Error: disk full"));
  }

  @ParameterizedTest
  @CsvSource({
    "kill -KILL $$, 1, Terraform was killed by signal 9",
    "exit 11, 1, Terraform crashed with exit code 11",
    "printf { > \"$state\"; exit 1, 0, Terraform left no state that Baton can read"
  })
  void givesNoReportIfTheStateMayBeBehind(String end, int saves, String why) throws Exception {
    script(PLAN, (saves > 0 ? SAVE + "; " : "") + end);

    assertThat(run()).isOne();

    assertThat(plane.report).isNull();
    assertThat(plane.saved).hasSize(saves);
    assertThat(log).containsExactly(why);
  }

  @Test
  void givesNoReportIfItsLastStateIsRefused() throws Exception {
    Stream.of(1, 2, 3, 4, 5).forEach(unused -> plane.failOnce("state", 409, "wrong_lineage"));
    script(PLAN, SAVE);

    assertThat(run()).isOne();

    assertThat(plane.report).isNull();
    assertThat(log).containsExactly("its last state was refused: it says wrong_lineage");
  }

  @Test
  void passesSigtermOnOnceThenSavesAndReports() throws Exception {
    script(PLAN, UNTIL_STOPPED);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    var builder =
        new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-cp", classes, Main.class.getName());
    builder.environment().putAll(settings);
    Process runner =
        builder.redirectErrorStream(true).redirectOutput(dir.resolve("log").toFile()).start();
    try {
      eventually(() -> Files.exists(dir.resolve("applying")));
      eventually(() -> !runner.toHandle().destroy() || !runner.isAlive());

      assertThat(runner.waitFor()).as(read("log")).isZero();
    } finally {
      runner.destroyForcibly();
    }
    assertThat(read("signals")).isEqualTo("TERM\n");
    assertThat(plane.saved).containsExactly(state(9));
    assertThat(plane.report.result()).isEqualTo(Result.INTERRUPTED);
  }

  @Test
  void stopsTerraformAtTheTimeout() throws Exception {
    plane.timeout = Duration.ofSeconds(1);
    script("exec sleep 600", SAVE);

    run();

    assertThat(plane.report)
        .isEqualTo(new Report(Result.FAILED, 0, "it had not finished after 1s, and was stopped"));
  }

  @Test
  void stopsTerraformWhenItsJobIsClosed() throws Exception {
    script(PLAN, UNTIL_STOPPED);

    CompletableFuture<Integer> exit = start();
    eventually(() -> Files.exists(dir.resolve("applying")));
    plane.closed = true;

    assertThat(exit.join()).isZero();
    assertThat(read("signals")).isEqualTo("TERM\n");
  }

  @Test
  void theModuleGetsOnlyWhatItNeeds() throws Exception {
    settings.putAll(
        Map.of(
            "AWS_ACCESS_KEY_ID", "own",
            "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI", "/own",
            "TF_CLI_ARGS", "-target=x",
            "TF_WORKSPACE", "other",
            "HOME", "/home/operator",
            "TZ", "UTC"));
    plane.env.putAll(
        Map.of(
            "TF_VAR_size", "2",
            "AWS_EC2_METADATA_DISABLED", "false",
            "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI", "/own"));
    plane.secretEnv.put("API_KEY", "hunter2");
    script("env > \"$OUT/env\"; " + PLAN, SAVE);

    run();

    Map<String, String> env =
        read("env")
            .lines()
            .map(it -> it.split("=", 2))
            .collect(Collectors.toMap(it -> it[0], it -> it[1]));
    env.keySet().removeAll(List.of("PWD", "OLDPWD", "SHLVL", "_", "PATH", "OUT"));
    assertThat(env.remove("TF_ENCRYPTION")).contains("unencrypted");
    assertThat(env.remove("HOME")).startsWith(jobs().toRealPath().toString());
    assertThat(env)
        .containsExactlyInAnyOrderEntriesOf(
            Map.of(
                "TZ", "UTC",
                "TF_VAR_size", "2",
                "API_KEY", "hunter2",
                "AWS_EC2_METADATA_DISABLED", "true",
                "CHECKPOINT_DISABLE", "1",
                "TF_IN_AUTOMATION", "1",
                "TF_INPUT", "0"));
  }

  @Test
  void secretsAreBlankedInTheTimelineAndTheReport() throws Exception {
    plane.secretEnv.put("API_KEY", "hunter2");
    String padding = "x".repeat(Report.MAX_MESSAGE - 20);
    script(
        PLAN,
        event("apply_start", "hunter2")
            + "echo \"Error: $API_KEY "
            + padding
            + "$API_KEY\"; exit 1");

    run();

    assertThat(plane.lines).contains("Destroying [secret].it");
    assertThat(plane.report.message()).startsWith("Error: [secret] xx").doesNotContain("h");
  }

  @Test
  void aRoleIsRenewedWhileTerraformRunsAndOutranksOtherKeys() throws Exception {
    assumeARole();
    plane.secretEnv.put("AWS_SECRET_ACCESS_KEY", "stored");
    String keys = "eval \"$(sed -n 's/^credential_process = //p' ~/.aws/config)\"";
    script(
        "env > \"$OUT/env\"; " + keys + " > \"$OUT/first\"; " + PLAN,
        "while %s | cmp -s - \"$OUT/first\"; do sleep 0.05; done; %s; exit 1"
            .formatted(keys, keys + " | tr -d {"));

    run();

    assertThat(read("env")).doesNotContain("ACCESS_KEY", "own-secret");
    assertThat(read("first")).contains("\"Version\":1", "role-secret-", "Expiration");
    assertThat(plane.report.message())
        .contains("\"SecretAccessKey\":\"[secret]\"")
        .doesNotContain("role-", "ASIA1\"");
  }

  @Test
  void aRoleThatCannotBeAssumedRunsNothing() throws Exception {
    assumeARole();
    plane.failOnce("sts", 403, "AccessDenied");
    script(PLAN, SAVE);

    run();

    assertThat(plane.report.message()).contains("role/teardown cannot be assumed", "403");
    assertThat(commands()).isEmpty();
  }

  private void assumeARole() {
    plane.roleArn = "arn:aws:iam::123456789012:role/teardown";
    settings.put("AWS_ENDPOINT_URL_STS", plane.url());
    settings.put("AWS_ACCESS_KEY_ID", "own");
    settings.put("AWS_SECRET_ACCESS_KEY", "own-secret");
  }

  private Path script(String plan, String apply) throws IOException {
    Path script = dir.resolve("stand-in");
    Files.writeString(
        script,
        """
        #!/bin/sh
        echo "$2" >> "$OUT/commands"
        echo "$*" >> "$OUT/arguments"
        state=$(sed -n 's/.*path = "\\(.*\\)"/\\1/p' *_baton_override.tf)
        case $2 in
          plan) %s ;;
          apply) %s ;;
        esac
        """
            .formatted(plan, apply));
    assertThat(script.toFile().setExecutable(true)).isTrue();
    settings.put(Settings.TERRAFORM, script.toString());
    return script;
  }

  private List<String> commands() throws IOException {
    return read("commands").lines().toList();
  }

  private String read(String name) throws IOException {
    return Files.exists(dir.resolve(name)) ? Files.readString(dir.resolve(name)) : "";
  }

  /** What a plan prints, given the types of the objects that it looks for and that it finds. */
  private static String plan(String stored, String found) {
    List<String> left = found.isEmpty() ? List.of() : List.of(found.split(" "));
    return Stream.concat(
                Stream.of(stored.split(" ")).map(type -> event("refresh_start", type)),
                left.stream().map(type -> event("planned_change", type)))
            .collect(Collectors.joining())
        + "echo '{\"type\":\"change_summary\",\"changes\":{\"remove\":%d}}'".formatted(left.size());
  }

  private static String event(String kind, String type) {
    var resource =
        Map.of("addr", type + ".it", "resource_type", type, "implied_provider", type.split("_")[0]);
    var body = Map.of("action", "delete", "id_value", "id-1", "resource", resource);
    String field = kind.equals("planned_change") ? "change" : "hook";
    return "echo '" + Json.write(Map.of("type", kind, field, body)) + "'; ";
  }

  private static String write(int serial) {
    return "printf %s '" + state(serial) + "' > \"$state\"";
  }

  private static String state(int serial) {
    return "{\"version\":4,\"lineage\":\"one\",\"serial\":" + serial + ",\"resources\":[]}";
  }
}
