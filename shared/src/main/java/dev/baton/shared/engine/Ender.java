package dev.baton.shared.engine;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.Log;
import dev.baton.shared.Metric;
import dev.baton.shared.Platform;
import dev.baton.shared.attention.News;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Outcome;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Table;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** Tidies up after a run that its claim marks as ended. Anyone may repeat any of it. */
final class Ender {
  private final Table table;
  private final Log log;

  Ender(Platform platform) {
    this.table = new Table(platform);
    this.log = platform.log();
  }

  /**
   * The claim is freed last. Until then it keeps the run due, and it keeps a start that stood from
   * being taken for one that never happened.
   */
  void finish(Run run) {
    Outcome outcome = requireNonNull(run.outcome());
    new Timeline(table).flush(run);
    AtomicBoolean news = new AtomicBoolean();
    table.update(
        () -> Operation.find(table, run.id()).orElseThrow(),
        operation -> {
          if (operation.stage() == Operation.Stage.ENDED) {
            return operation;
          }
          news.set(true);
          News.postIfFailed(table, run, outcome);
          return operation.ended(outcome);
        });
    if (news.get()) {
      report(run, outcome);
    }
    new Pins(table).drop(run.pin());
    table.update(
        () -> Claim.read(table, run.pin().resource()),
        claim -> claim.runOf(run.id()).isPresent() ? claim.with(null) : claim);
  }

  private void report(Run run, Outcome outcome) {
    Cause error = outcome.error();
    log.event(
        "operation ended",
        () ->
            Map.of(
                "operation", run.id(),
                "app", run.pin().app(),
                "kind", run.kind().name(),
                "step", outcome.step(),
                "status", Cause.ending(error),
                "code", error == null ? "ok" : error.code()));
    if (error != null && !error.aborted()) {
      log.metrics(Map.of(Metric.OPERATIONS_FAILED, 1));
    }
  }
}
