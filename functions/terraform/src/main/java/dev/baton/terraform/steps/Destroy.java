package dev.baton.terraform.steps;

import dev.baton.shared.engine.Commands;
import dev.baton.shared.state.Signal;
import dev.baton.shared.state.Waiting;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.terraform.contract.model.Report;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Jobs;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Has runners destroy, one after another, until the state lists nothing. */
record Destroy() implements Step<Tending> {
  /** One for each job after the first that fails. */
  private static final List<Duration> PAUSES =
      List.of(Duration.ofSeconds(2), Duration.ofSeconds(10));

  @Override
  public String name() {
    return "destroy";
  }

  @Override
  public Decision run(Tending op) {
    Deployment run = op.run();
    boolean approved = op.step.signalled(Signal.Type.APPROVE);
    if (op.notes().watch() == null) {
      if (run.facts().resources() == 0) {
        return Decision.nothingToDo();
      }
      // An approval or a retry ends the wait; the engine's own looks leave it as it is.
      if (!approved && allGone(op).equals(op.step.position().waiting())) {
        return new Decision.WaitForPerson(allGone(op), null);
      }
    }
    // A job that was cut off while it destroyed explains why everything may be gone. One of an
    // earlier down does not: the values or the credentials may have changed since.
    boolean acceptGone = approved || Jobs.isOf(op.id(), run.touchedBy());
    return new Foreman(op).work(true, acceptGone, report -> judge(op, report));
  }

  private static Decision judge(Tending op, Report report) {
    int left = op.run().facts().resources();
    if (left == 0) {
      return Decision.advance("Destroyed " + Tending.objects(report.planned()));
    }
    return switch (report.result()) {
      case ALL_GONE -> {
        Optional.ofNullable(report.message()).ifPresent(op.step::warn);
        op.alarm("its objects look gone already, and it waits for a person");
        yield new Decision.WaitForPerson(allGone(op), null);
      }
      case DONE ->
          Decision.fail(
              "destroy_failed",
              "Terraform succeeded, yet the state lists " + Tending.objects(left) + ".");
      case FAILED -> again(op, report);
      default -> Foreman.failure("destroy_failed", report);
    };
  }

  private static Decision again(Tending op, Report report) {
    Notes.Tries tries = op.notes().tries();
    if (tries.failed() >= PAUSES.size()) {
      return Foreman.failure("destroy_failed", report);
    }
    Duration pause = PAUSES.get(tries.failed());
    op.step.save(
        op.notes()
            .with(new Notes.Tries(tries.failed() + 1, tries.lost(), op.step.now().plus(pause))));
    return Decision.progressed(pause, "Trying again after: " + report.message());
  }

  private static Waiting allGone(Tending op) {
    return new Waiting(
        ("The plan finds the objects of %s gone already, which is also how a wrong region, account"
             + " or credential looks. The state is untouched. If they are really gone, approve, and"
             + " the state is deleted. If not, mend the credentials and `%s`, or abort and `baton"
             + " run update`.")
            .formatted(op.name(), Commands.retry(op.id())),
        Commands.approve(op.id()));
  }

  @Override
  public Duration patience(Tending op) {
    return Foreman.PATIENCE;
  }
}
