package dev.baton.api;

import dev.baton.shared.engine.Observations;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where an operation stands, for someone who must decide what to do.
 *
 * @param uncertain calls to the provider that were sent and may or may not have happened
 * @param observation the latest look at the provider
 * @param next the next safe command
 * @param actions what its state and the caller's scopes allow
 */
record Explanation(
    OperationView operation,
    List<Uncertain> uncertain,
    Observations.@Nullable Observation observation,
    String next,
    List<Action> actions) {

  /** An unsettled effect. */
  record Uncertain(String effect, Instant sentAt) {}

  static Explanation of(
      Operations.Snapshot snapshot,
      Optional<Observations.Observation> latest,
      List<Action> actions) {
    OperationView view = snapshot.view();
    List<Uncertain> uncertain =
        snapshot.run().stream()
            .flatMap(run -> run.work().effects().stream())
            .filter(effect -> effect.record() == null)
            .map(effect -> new Uncertain(effect.id(), effect.sentAt()))
            .toList();
    return new Explanation(view, uncertain, latest.orElse(null), next(view), actions);
  }

  private static String next(OperationView view) {
    if (view.waiting() != null) {
      return view.waiting().next();
    }
    if (view.endedAt() == null) {
      return "baton op wait " + view.id();
    }
    return Optional.ofNullable(view.result())
        .map(result -> result.path("next").textValue())
        .orElse("baton status " + view.app());
  }
}
