package dev.baton.terraform.contract;

import static java.util.Objects.requireNonNullElse;

import dev.baton.shared.Platform;
import dev.baton.shared.attention.Attention;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.Topic;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.RecordType;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Waiting;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Runs that expire soon or could not be destroyed, and locks that have been held for long. */
public record TerraformWatch(Platform platform) implements Watch {
  /** Every apply holds the lock, so only one that outlasts most applies is in doubt. */
  private static final Duration STALE = Duration.ofHours(1);

  @Override
  public List<RecordType<?>> records() {
    return List.of(Deployment.TYPE);
  }

  @Override
  public boolean warnsOfDueTimes() {
    return true;
  }

  @Override
  public List<Concern> ofRecord(Row<Envelope> row) {
    return Deployment.TYPE.open(row.value()).stream()
        .flatMap(run -> failure(run).or(() -> expiry(run)).map(it -> it.in(run.app())).stream())
        .toList();
  }

  @Override
  public Optional<List<Concern>> ofOperation(Run run) {
    if (!run.kind().equals(Kinds.LOCK)) {
      return Optional.empty();
    }
    Waiting waiting = run.position().waiting();
    Instant since =
        Operation.find(new Table(platform), run.id())
            .map(row -> row.value().requestedAt())
            .orElseGet(platform::now);
    if (waiting == null || platform.now().isBefore(since.plus(STALE))) {
      return Optional.of(List.of());
    }
    return Optional.of(
        List.of(
            Concern.of(Topic.RUN_LOCKED, run.id(), waiting.reason(), waiting.next())
                .during(run)
                .begunAt(since)));
  }

  /** It stands while the reaper tries again. */
  private static Optional<Concern> failure(Deployment run) {
    Deployment.Last last = run.last();
    boolean retrying =
        run.status() == Status.STOPPING
            && last != null
            && last.kind().equals(Kinds.DOWN.name())
            && last.outcome().equals("failed");
    if (run.status() != Status.FAILED && !retrying) {
      return Optional.empty();
    }
    String message =
        "The run %s could not be destroyed, and what it made may still be billing."
            .formatted(run.name());
    String next = requireNonNullElse(RunView.of(run).next(), "baton run show " + run.name());
    return Optional.of(Concern.of(Topic.RUN_DESTROY_FAILED, run.name(), message, next));
  }

  private Optional<Concern> expiry(Deployment run) {
    Instant at = run.expiry().at();
    Instant now = platform.now();
    if (run.status() != Status.READY || at == null || at.isAfter(now.plus(Attention.WARNING))) {
      return Optional.empty();
    }
    String wording =
        at.isAfter(now)
            ? "The run %s expires at %s, and will then be destroyed."
            : "The run %s expired at %s, and has yet to be destroyed.";
    return Optional.of(
        Concern.of(
                Topic.RUN_EXPIRING,
                run.name(),
                wording.formatted(run.name(), Concern.time(at)),
                "baton run extend " + run.name() + " 4h")
            .begunAt(at.minus(Attention.WARNING)));
  }
}
