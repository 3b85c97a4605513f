package dev.baton.terraform.aws;

import dev.baton.shared.Refusal;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.lambda.LambdaEnvironment;
import dev.baton.terraform.port.Launcher;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.ecs.EcsClient;
import software.amazon.awssdk.services.ecs.model.AssignPublicIp;
import software.amazon.awssdk.services.ecs.model.AwsVpcConfiguration;
import software.amazon.awssdk.services.ecs.model.ConflictException;
import software.amazon.awssdk.services.ecs.model.Container;
import software.amazon.awssdk.services.ecs.model.ContainerOverride;
import software.amazon.awssdk.services.ecs.model.EcsException;
import software.amazon.awssdk.services.ecs.model.Failure;
import software.amazon.awssdk.services.ecs.model.LaunchType;
import software.amazon.awssdk.services.ecs.model.RunTaskRequest;
import software.amazon.awssdk.services.ecs.model.RunTaskResponse;
import software.amazon.awssdk.services.ecs.model.Task;

/**
 * Runs each job as a Fargate task. The task's definition holds {@code BATON_URL}, and the two
 * minutes between SIGTERM and SIGKILL.
 */
public final class FargateLauncher implements Launcher {
  /** The container's name in the task's definition. */
  public static final String CONTAINER = "runner";

  /** Placing a task takes ECS longer than a call to the table does. */
  private static final Duration HOLD = Duration.ofSeconds(3);

  /** ECS reports these with the same codes as a mistake in the request. */
  private static final Pattern PASSING =
      Pattern.compile(
          "(?i)capacity is unavailable|reached the limit|limit ?exceeded|rate exceeded|try again"
              + "|expired");

  /** Of the reasons for not placing a task, those that waiting does not cure. */
  private static final Set<String> LASTING = Set.of("MISSING", "INACTIVE", "ATTRIBUTE");

  private static final Set<String> OVER = Set.of("STOPPED", "DELETED");

  private final EcsClient ecs;
  private final TokenFiles tokens;
  private final RunTaskRequest pattern;
  private final InstantSource clock;

  private FargateLauncher(LambdaEnvironment env, InstantSource clock) {
    AwsVpcConfiguration network =
        AwsVpcConfiguration.builder()
            .subnets(env.require("BATON_RUNNER_SUBNETS").split(","))
            .securityGroups(env.require("BATON_RUNNER_SECURITY_GROUP"))
            // Its only way out, since there is no NAT gateway.
            .assignPublicIp(AssignPublicIp.ENABLED)
            .build();
    this.pattern =
        RunTaskRequest.builder()
            .cluster(env.require("BATON_RUNNER_CLUSTER"))
            .taskDefinition(env.require("BATON_RUNNER_TASK"))
            .launchType(LaunchType.FARGATE)
            .networkConfiguration(it -> it.awsvpcConfiguration(network))
            .build();
    this.tokens = TokenFiles.in(env.require("BATON_RUNNER_TOKENS"), env.clients());
    this.ecs = env.clients().build(EcsClient.builder(), "ECS", HOLD);
    this.clock = clock;
  }

  /** With no cluster, as when the stack has no runner, the launcher refuses every job. */
  public static Launcher from(LambdaEnvironment env, InstantSource clock) {
    return env.variables().getOrDefault("BATON_RUNNER_CLUSTER", "").isBlank()
        ? new SwitchedOff()
        : new FargateLauncher(env, clock);
  }

  @Override
  public void launch(String job, String token) {
    ContainerOverride override =
        ContainerOverride.builder()
            .name(CONTAINER)
            .environmentFiles(tokens.write(job, token))
            .build();
    RunTaskRequest request =
        pattern.toBuilder()
            .clientToken(job)
            .startedBy(job)
            .overrides(it -> it.containerOverrides(override))
            .build();
    Faults.call("start a task", () -> run(request))
        .filter(reply -> reply.tasks().isEmpty())
        .ifPresent(FargateLauncher::failUnplaced);
  }

  @Override
  public Sighting look(String job) {
    return finder(job)
        .anywhere()
        .map(FargateLauncher::sighting)
        .orElse(new Sighting(Presence.UNHEARD_OF, null));
  }

  /** A task that ECS does not list yet is stopped when this is repeated. */
  @Override
  public void stop(String job) {
    Task task = finder(job).amongRunning().orElse(null);
    if (task != null && !"STOPPED".equals(task.desiredStatus())) {
      Faults.call(
          "stop the task of " + job,
          () ->
              ecs.stopTask(
                  it ->
                      it.cluster(pattern.cluster())
                          .task(task.taskArn())
                          .reason("Stopped by Baton")));
    }
  }

  /** Empty if the job has a task already. */
  private Optional<RunTaskResponse> run(RunTaskRequest request) {
    try {
      return Optional.of(ecs.runTask(request));
    } catch (ConflictException started) {
      return Optional.empty();
    } catch (EcsException e) {
      throw isLasting(e) ? refusal(Faults.describe(e)) : e;
    }
  }

  /** After a retry, nobody knows what became of the first attempt. */
  private static boolean isLasting(EcsException e) {
    return (e.statusCode() == 400 || e.statusCode() == 403)
        && !e.isThrottlingException()
        && !e.isClockSkewException()
        && (e.numAttempts() == null || e.numAttempts() <= 1)
        && !PASSING.matcher(Faults.describe(e)).find();
  }

  /** ECS answers 200 when it has placed nothing. */
  private static void failUnplaced(RunTaskResponse reply) {
    Failure failure =
        reply.failures().stream()
            .filter(it -> it.reason() != null)
            .findFirst()
            .orElse(Failure.builder().reason("ECS gave no reason").build());
    String why = Faults.join(failure.reason(), failure.detail());
    throw LASTING.contains(failure.reason())
        ? refusal(why)
        : new TransientFailure("could not start a task: " + why);
  }

  private static Refusal refusal(String why) {
    return Refusal.conflict("runner_unavailable", "ECS refuses the task: " + why);
  }

  /** A task that is meant to stop may work for two more minutes: only its last status counts. */
  private static Sighting sighting(Task task) {
    if (task.lastStatus() == null || !OVER.contains(task.lastStatus())) {
      return new Sighting(Presence.ALIVE, null);
    }
    Optional<Container> runner =
        task.containers().stream().filter(it -> CONTAINER.equals(it.name())).findFirst();
    String why =
        Faults.join(
            task.stoppedReason(),
            runner.map(Container::reason).orElse(null),
            runner.map(Container::exitCode).map(code -> "exit code " + code).orElse(null));
    return new Sighting(Presence.DEAD, why.isEmpty() ? null : why);
  }

  private TaskFinder finder(String job) {
    return new TaskFinder(ecs, pattern.cluster(), job, clock);
  }
}
