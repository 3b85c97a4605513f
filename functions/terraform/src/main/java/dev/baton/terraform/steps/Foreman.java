package dev.baton.terraform.steps;

import static java.util.Objects.requireNonNullElse;

import dev.baton.shared.Hashes;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.step.Decision;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.model.Report;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Job;
import dev.baton.terraform.contract.record.Jobs;
import dev.baton.terraform.port.Launcher;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/**
 * Sees a job through. The checkpoint names a job before it is launched and until it is known to be
 * over, so there is never a second one beside it.
 */
record Foreman(Tending op) {
  static final Duration PATIENCE = Duration.ofMinutes(20);

  /** Counted only while Baton is up. Also the time that a launcher gets to hear of a new job. */
  private static final Duration SILENCE = Duration.ofMinutes(5);

  private static final int MAX_LOST = 8;

  /**
   * Launches a job, watches it, and replaces one that dies.
   *
   * @param judge decides once a job has said how it ended
   */
  Decision work(boolean destroy, boolean acceptGone, Function<Report, Decision> judge) {
    Notes.Watch watch = op.notes().watch();
    if (watch == null || (!watch.launched() && neverBegins(watch))) {
      return launch(destroy, acceptGone);
    }
    Job job = jobs().read(watch.job());
    if (heardFrom(job, watch)) {
      return busy(watch, "The runner is at work", true);
    }
    Optional<String> end = end(job);
    if (end.isEmpty()) {
      if (isSilent()) {
        op.launcher.stop(job.id());
        return busy(watch, "The runner has gone silent: stopping it", false);
      }
      return busy(
          watch, job.runner() == null ? "The runner is starting" : "The runner is at work", false);
    }
    Report report = dismiss(watch).report();
    if (report == null || report.result() == Report.Result.INTERRUPTED) {
      return replace(report == null ? end.get() : "it was told to stop");
    }
    if (report.result() == Report.Result.DONE && report.message() != null) {
      op.step.warn(report.message());
    }
    // Not before the verdict, which may throw and then needs the report again.
    Decision verdict = judge.apply(report);
    op.step.save(op.notes().watching(null).withPlanned(report.planned()));
    return verdict;
  }

  /** Stops the job, if there is one. It may still save until it is over. */
  Decision stop() {
    Notes.Watch watch = op.notes().watch();
    if (watch == null) {
      return Decision.nothingToDo();
    }
    if (!neverBegins(watch)) {
      Job job = jobs().read(watch.job());
      boolean heard = heardFrom(job, watch);
      if (heard || end(job).isEmpty()) {
        op.launcher.stop(job.id());
        return new Decision.CheckAgain(
            Tending.pace(op.step.position().spent()), "Waiting for the runner to stop", heard);
      }
      dismiss(watch);
    }
    op.step.save(op.notes().watching(null));
    return Decision.advance("The runner has stopped");
  }

  static Decision failure(String code, Report report) {
    String said =
        requireNonNullElse(report.message(), "it gave no reason").replaceFirst("[. ]*$", ".");
    return switch (report.result()) {
      case PREVENT_DESTROY ->
          Decision.fail(
              "prevent_destroy",
              "The module forbids it with prevent_destroy, which Baton never lifts: %s To allow it, edit the module and adopt it or `baton run update` it."
                  .formatted(said));
      case UNFIT -> Decision.fail("runner_unavailable", "The runner cannot do it: " + said);
      default -> Decision.fail(code, "Terraform failed: " + said);
    };
  }

  /**
   * A launch that got no answer is never sent again: its job is closed, and another takes its
   * place.
   */
  private Decision launch(boolean destroy, boolean acceptGone) {
    Instant now = op.step.now();
    Instant notBefore = op.notes().tries().notBefore();
    if (notBefore != null && now.isBefore(notBefore)) {
      return Decision.checkAgain(Duration.between(now, notBefore), "Pausing before the next try");
    }
    String id = Jobs.id(op.id(), op.step.fence());
    String token = Jobs.newToken(id, op.platform);
    Job.Brief brief =
        new Job.Brief(id, op.name(), op.id(), destroy, acceptGone, Hashes.sha256(token));
    op.step.save(op.notes().watching(new Notes.Watch(brief, now, false, 0)));
    op.step.saveNow();
    jobs().open(brief);
    try {
      op.launcher.launch(id, token);
    } catch (Refusal never) {
      return Decision.fail(
          "runner_unavailable", "No runner can be started: " + never.getMessage() + ".");
    }
    op.step.save(op.notes().watching(new Notes.Watch(brief, now, true, 0)));
    return Decision.progressed(Duration.ofSeconds(1), "Launched the runner " + id);
  }

  /** Notes a new sign of life, if there is one. */
  private boolean heardFrom(Job job, Notes.Watch watch) {
    boolean heard = job.report() == null && !job.closed() && job.signs() > watch.signs();
    if (heard) {
      op.step.save(
          op.notes().watching(new Notes.Watch(watch.job(), watch.since(), true, job.signs())));
    }
    return heard;
  }

  private boolean neverBegins(Notes.Watch watch) {
    return jobs().closeUnlessBegun(watch.job()).runner() == null;
  }

  /** Why nothing of the job can act any more, if that is known. Silence alone is not enough. */
  private Optional<String> end(Job job) {
    if (job.report() != null || job.closed()) {
      return Optional.of("it ended");
    }
    Launcher.Sighting seen = op.launcher.look(job.id());
    return switch (seen.presence()) {
      case ALIVE -> Optional.empty();
      case DEAD -> Optional.of(Names.oneLine(requireNonNullElse(seen.reason(), "it died"), 300));
      case UNHEARD_OF ->
          Optional.of("its launcher knows of no such job").filter(unused -> isSilent());
    };
  }

  /** After this the run's state is the job's last, whatever is still on its way. */
  private Job dismiss(Notes.Watch watch) {
    Job job = jobs().close(watch.job());
    if (watch.job().destroy()) {
      new Deployments(op.platform).shutOut(op.name());
    }
    return job;
  }

  private Decision replace(String why) {
    Notes.Tries tries = op.notes().tries();
    Duration pause = Duration.ofSeconds((1L << tries.lost()) - 1);
    op.step.save(
        op.notes()
            .watching(null)
            .with(new Notes.Tries(tries.failed(), tries.lost() + 1, op.step.now().plus(pause))));
    return tries.lost() + 1 >= MAX_LOST
        ? Decision.fail(
            "runner_lost",
            MAX_LOST + " runners ended before their work was done; the last: " + why + ".")
        : Decision.progressed(pause, "The runner ended before its work was done (" + why + ")");
  }

  private Decision busy(Notes.Watch watch, String note, boolean progressed) {
    return new Decision.CheckAgain(
        Tending.pace(Duration.between(watch.since(), op.step.now())), note, progressed);
  }

  private boolean isSilent() {
    return op.step.position().spent().compareTo(SILENCE) >= 0;
  }

  private Jobs jobs() {
    return new Jobs(new Table(op.platform));
  }
}
