package dev.baton.runner;

import dev.baton.shared.Durations;
import dev.baton.shared.Names;
import dev.baton.terraform.contract.model.Assignment;
import dev.baton.terraform.contract.model.Report;
import dev.baton.terraform.contract.model.Report.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** One job, from its beginning to its report. */
final class Runner {
  private static final int FETCHES = 5;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

  private final Settings settings;
  private final Stop stop;
  private final Consumer<String> log;
  private final ControlPlane plane;
  private final Blanks blanks = new Blanks();

  Runner(Settings settings, Stop stop, Consumer<String> log) {
    this.settings = settings;
    this.stop = stop;
    this.log = line -> log.accept(Names.oneLine(blanks.in(line), Report.MAX_MESSAGE));
    this.plane = new ControlPlane(settings, stop);
    blanks.add(settings.token());
  }

  /** Returns the exit code. The last line of the log says how the job ended. */
  int run() {
    try {
      Report report = blanked(outcome());
      ControlPlane.persist(() -> plane.report(report));
      log.accept("reported " + report.result());
      return 0;
    } catch (ControlPlane.Over e) {
      log.accept("the job is over, or another runner has it");
      return 0;
    } catch (Stop.Stopped e) {
      log.accept("it was told to stop before it had begun");
    } catch (Lost | ControlPlane.Refused e) {
      log.accept(String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      // Not the message, which could hold anything.
      log.accept("it failed with " + e.getClass().getName() + " at " + e.getStackTrace()[0]);
    }
    return 1;
  }

  private Report outcome() {
    Assignment assignment;
    try {
      assignment = begin();
    } catch (ControlPlane.Refused e) {
      return new Report(Result.UNFIT, 0, e.getMessage());
    }
    assignment.secretEnv().values().forEach(blanks::add);
    stop.askAfter(assignment.timeout());
    try (Narrator narrator = new Narrator(plane, blanks);
        Workspace workspace = new Workspace(settings.jobDir(), assignment.directory())) {
      fetch(workspace, assignment);
      workspace.prepare();
      return work(assignment, workspace, narrator);
    } catch (Stop.Stopped e) {
      return stopped(assignment.timeout());
    } catch (Unfit e) {
      return new Report(Result.UNFIT, 0, e.getMessage());
    } catch (IOException e) {
      return new Report(Result.FAILED, 0, "its runner could not go on: " + e.getMessage());
    }
  }

  private Report work(Assignment assignment, Workspace workspace, Narrator narrator)
      throws IOException {
    Path binary = settings.terraform(workspace.isLockedByTerraform() && !workspace.needsOpenTofu());
    Map<String, String> env = Environment.of(settings, assignment, workspace.home());
    Terraform terraform = new Terraform(binary, workspace.module(), env, stop);
    narrator.say("Planning with " + binary.getFileName());
    String arn = assignment.roleArn();
    Beat role =
        arn == null
            ? null
            : new Role(settings, blanks, arn, assignment.run(), workspace.home()).keep();
    try (role) {
      return new Teardown(assignment, workspace, terraform, plane, narrator, stop)
          .run(settings.pluginDir());
    }
  }

  private Assignment begin() {
    return ControlPlane.persist(
        () -> {
          stop.check();
          return plane.begin();
        });
  }

  /** URLs last only minutes, so each further try asks for new ones. */
  private void fetch(Workspace workspace, Assignment first) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        workspace.fetch(tries == 1 ? first : begin());
        return;
      } catch (IOException e) {
        if (tries == FETCHES) {
          throw e;
        }
        Waits.await(stop.asked(), Durations.doubled(FIRST_PAUSE, tries - 1, LONGEST_PAUSE));
      }
    }
  }

  private Report stopped(Duration timeout) {
    return switch (stop.why().orElseThrow()) {
      case SIGNAL -> new Report(Result.INTERRUPTED, 0, null);
      case TIMEOUT ->
          new Report(
              Result.FAILED,
              0,
              "it had not finished after " + Durations.format(timeout) + ", and was stopped");
      case CLOSED -> throw new ControlPlane.Over();
    };
  }

  private Report blanked(Report report) {
    String message = report.message();
    return message == null
        ? report
        : new Report(
            report.result(),
            report.planned(),
            Names.oneLine(blanks.in(message), Report.MAX_MESSAGE - 3));
  }
}
