package dev.baton.shared.engine;

import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Effect;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Signal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What a person can say to an operation of any kind. Each is one of its {@link Signals}. */
public final class Interventions {
  private final Platform platform;
  private final Signals signals;

  public Interventions(Platform platform) {
    this.platform = platform;
    this.signals = new Signals(platform);
  }

  /** Once this returns, the operation will not commit. Aborting twice is the same as once. */
  public void abort(String id, String by) {
    Optional<Run> after =
        signal(
            id,
            run -> {
              Phase phase = run.position().phase();
              if (phase == Phase.COMMITTED) {
                throw Refusal.conflict(
                    "committed", id + " is past its commit point and only goes forward");
              }
              if (phase == Phase.UNDOING || run.signal(Signal.Type.ABORT).isPresent()) {
                return run;
              }
              return signals.add(
                  run,
                  new Signal(Signal.Type.ABORT, by, null),
                  "Abort asked by " + by,
                  Act.on(run.pin(), by, "abort"));
            });
    if (after.isEmpty() && view(id).state() != OperationView.State.ABORTED) {
      throw notRunning(id);
    }
  }

  /** Lets an operation that waits for approval go on. Approving twice is the same as once. */
  public void approve(String id, String by) {
    UnaryOperator<Run> approval =
        run -> {
          if (run.signal(Signal.Type.APPROVE).isPresent()) {
            return run;
          }
          if (!Commands.asksForApproval(id, run.position().waiting())) {
            throw Refusal.conflict("not_waiting", id + " is not waiting for approval");
          }
          return signals.add(
              run,
              new Signal(Signal.Type.APPROVE, by, null),
              "Approved by " + by,
              Act.on(run.pin(), by, "approve"));
        };
    if (signal(id, approval).isEmpty()) {
      throw notRunning(id);
    }
  }

  /** Has a waiting operation try its step again now, with its patience renewed. */
  public void retry(String id, String by) {
    Optional<Run> after =
        signal(
            id,
            run ->
                run.position().waiting() == null
                    ? run
                    : Signals.stopWaiting(run.with(run.outbox().retried()))
                        .tell(
                            platform.now(),
                            "Retry asked by " + by,
                            Act.on(run.pin(), by, "retry")));
    if (after.isEmpty()) {
      throw notRunning(id);
    }
  }

  /** Passes on an operator's word about an uncertain effect, for the step to check. */
  public void resolve(String id, String effect, boolean applied, String reason, String by) {
    Signal word =
        new Signal(
            applied ? Signal.Type.EFFECT_APPLIED : Signal.Type.EFFECT_NOT_APPLIED, by, effect);
    String message =
        "%s says that %s was %s: %s"
            .formatted(by, effect, applied ? "applied" : "not applied", reason);
    Optional<Run> after =
        signal(
            id,
            run -> {
              if (run.signals().contains(word)) {
                return run;
              }
              requireUncertain(run, effect);
              List<Signal> others = Lists.without(run.signals(), it -> effect.equals(it.effect()));
              Act act =
                  Act.on(run.pin(), by, "resolve")
                      .because(reason)
                      .with(Map.of("effect", effect, "as", applied ? "applied" : "not-applied"));
              return signals.add(Signals.stopWaiting(run).withSignals(others), word, message, act);
            });
    if (after.isEmpty()) {
      throw notRunning(id);
    }
  }

  /** Returns the run with the change in it, or empty if the operation is not running. */
  private Optional<Run> signal(String id, UnaryOperator<Run> change) {
    return signals.audited(view(id).resource(), id, change);
  }

  private static void requireUncertain(Run run, String effect) {
    List<String> uncertain =
        run.work().effects().stream().filter(it -> it.record() == null).map(Effect::id).toList();
    if (!uncertain.contains(effect)) {
      throw Refusal.unknown(
          "unknown_effect",
          "%s has no uncertain effect %s; it has %s"
              .formatted(
                  run.id(),
                  Names.quote(effect),
                  uncertain.isEmpty() ? "none" : String.join(", ", uncertain)));
    }
  }

  private OperationView view(String id) {
    return new Operations(platform).get(id).view();
  }

  private Refusal notRunning(String id) {
    OperationView view = view(id);
    return view.endedAt() == null
        ? new Refusal(Refusal.Reason.NOT_YET, "not_started", id + " has not started yet")
        : Refusal.conflict("ended", id + " has already ended: it " + pastTense(view.state()));
  }

  private static String pastTense(OperationView.State state) {
    return state == OperationView.State.ABORTED ? "was aborted" : state.json();
  }
}
