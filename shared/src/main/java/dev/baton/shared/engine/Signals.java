package dev.baton.shared.engine;

import dev.baton.shared.Lists;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.box.wire.TaskHeader;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Event;
import dev.baton.shared.state.Outcome;
import dev.baton.shared.state.Pin;
import dev.baton.shared.state.Position;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Signal;
import dev.baton.shared.state.Task;
import dev.baton.shared.state.Work;
import dev.baton.shared.store.StoreException;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Words to a running operation. Each is a write to its claim, so it races the worker there. */
public final class Signals {
  private static final int MAX_UNTAKEN_LINES = 100;

  private final Platform platform;
  private final Table table;

  public Signals(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  /**
   * Gives a running operation a signal that its kind understands. The first of a type stands.
   *
   * @return whether the run has such a signal now
   */
  public boolean send(Pin pin, Signal signal, String message, Predicate<Run> condition) {
    String action = signal.type().name().toLowerCase(Locale.ROOT);
    return send(pin, signal, message, Act.on(pin, signal.by(), action).because(message), condition);
  }

  /** The same, for a signal that the audit is to tell in the kind's own words. */
  public boolean send(Pin pin, Signal signal, String message, Act act, Predicate<Run> condition) {
    return audited(
            pin.resource(),
            pin.operation(),
            run ->
                run.signal(signal.type()).isEmpty() && condition.test(run)
                    ? add(run, signal, message, act)
                    : run)
        .flatMap(run -> run.signal(signal.type()))
        .isPresent();
  }

  /**
   * @deprecated Use {@link Interventions#abort}.
   */
  @Deprecated
  public void abort(String id, String by) {
    new Interventions(platform).abort(id, by);
  }

  /**
   * @deprecated Use {@link Interventions#approve}.
   */
  @Deprecated
  public void approve(String id, String by) {
    new Interventions(platform).approve(id, by);
  }

  /**
   * @deprecated Use {@link Interventions#retry}.
   */
  @Deprecated
  public void retry(String id, String by) {
    new Interventions(platform).retry(id, by);
  }

  /**
   * @deprecated Use {@link Interventions#resolve}.
   */
  @Deprecated
  public void resolve(String id, String effect, boolean applied, String reason, String by) {
    new Interventions(platform).resolve(id, effect, applied, reason, by);
  }

  /** Puts an agent's answer into its task, unless that has been answered or withdrawn. */
  public void answer(Task answered) {
    TaskHeader task = answered.header();
    change(
        task.subject(),
        task.operation(),
        run -> {
          Work work = run.work().withAnswersFrom(List.of(answered));
          return work.equals(run.work()) ? run : stopWaiting(run).with(work);
        });
  }

  /** Has an operation run its step now, because something that it depends on has changed. */
  public void nudge(Pin pin, String news) {
    change(
        pin.resource(),
        pin.operation(),
        run -> told(run, news) ? run : stopWaiting(run).tell(platform.now(), news));
  }

  /**
   * Adds lines to a running operation's timeline, for a program that works on its behalf.
   *
   * @throws Refusal while earlier lines pile up because no worker comes to take them
   */
  public void tell(Pin pin, List<String> lines) {
    UnaryOperator<Run> telling =
        run -> {
          List<String> waiting = run.outbox().events().stream().map(Event::message).toList();
          if (Collections.indexOfSubList(waiting, lines) >= 0) {
            return run;
          }
          if (waiting.size() >= MAX_UNTAKEN_LINES) {
            throw Refusal.notYet("the timeline is behind");
          }
          Run told = run;
          for (String line : lines) {
            told = told.tell(platform.now(), line);
          }
          return told;
        };
    update(pin.resource(), pin.operation(), (claim, run) -> claim.with(telling.apply(run)));
  }

  /**
   * Ends an operation whose steps only wait, and frees its claim before returning. Raising the
   * fence shuts out a worker that is at it.
   */
  public void end(Pin pin, String summary) {
    end(pin, (run, now) -> run.tell(now, summary));
  }

  /** The same, with an entry in the audit. */
  public void end(Pin pin, String summary, Act act) {
    end(pin, (run, now) -> run.tell(now, summary, act));
  }

  private void end(Pin pin, BiFunction<Run, Instant, Run> lastLine) {
    update(
            pin.resource(),
            pin.operation(),
            (claim, run) -> {
              Instant now = platform.now();
              Cause abort =
                  run.signal(Signal.Type.ABORT).map(it -> Cause.abortedBy(it.by())).orElse(null);
              Outcome outcome =
                  new Outcome(run.position().step(), now, abort, run.work().warnings(), null);
              return claim
                  .withNextFence()
                  .with(lastLine.apply(run, now).with(outcome).with(run.turn().next(now)));
            })
        .runOf(pin.operation())
        .ifPresent(new Ender(platform)::finish);
  }

  private Claim update(String resource, String id, BiFunction<Claim, Run, Claim> change) {
    return table
        .update(
            () -> Claim.read(table, resource),
            claim -> running(claim, id).map(run -> change.apply(claim, run)).orElse(claim))
        .value();
  }

  private static boolean told(Run run, String news) {
    return run.position().waiting() == null
        && run.outbox().events().stream().anyMatch(event -> event.message().equals(news));
  }

  /** The next worker would write the entry too, but its caller expects to find it at once. */
  Optional<Run> audited(String resource, String id, UnaryOperator<Run> change) {
    Optional<Run> run = change(resource, id, change);
    try {
      run.ifPresent(new Audit(table)::flush);
    } catch (StoreException e) {
      platform.log().failure("auditing a signal to " + id, e);
    }
    return run;
  }

  private Optional<Run> change(String resource, String id, UnaryOperator<Run> change) {
    Optional<Run> run =
        running(update(resource, id, (claim, it) -> claim.with(hurry(it, change))), id);
    run.filter(it -> it.turn().worker() == null).ifPresent(new Waker(platform)::wakeWhenDue);
    return run;
  }

  /** A worker that holds the lease meets the signal when it writes; otherwise one is called. */
  private Run hurry(Run run, UnaryOperator<Run> change) {
    Run changed = change.apply(run);
    return changed.equals(run) || run.turn().worker() != null
        ? changed
        : changed.with(run.turn().next(platform.now()));
  }

  Run add(Run run, Signal signal, String message, Act act) {
    Run signalled = run.withSignals(Lists.plus(run.signals(), signal));
    return stopWaiting(signalled).tell(platform.now(), message, act);
  }

  static Run stopWaiting(Run run) {
    Position position = run.position();
    return position.waiting() == null
        ? run
        : run.with(position.enter(position.phase(), position.step()));
  }

  private static Optional<Run> running(Claim claim, String id) {
    return claim.runOf(id).filter(run -> run.outcome() == null);
  }
}
