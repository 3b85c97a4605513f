package dev.baton.shared.engine;

import static java.util.Objects.requireNonNullElse;

import dev.baton.shared.Lists;
import dev.baton.shared.state.Event;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Position;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Trail;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An operation's timeline, step by step.
 *
 * @param cut whether steps are missing before the last, because the timeline is too long
 */
public record Steps(List<Stint> steps, boolean cut) {
  static final int MAX_EVENTS = 2000;
  private static final int MAX_LINES = 20;

  /**
   * One stay in a step.
   *
   * @param commit whether its end was the commit point
   * @param events its latest lines
   * @param earlierEvents how many more it has
   */
  public record Stint(
      String step,
      String phase,
      Instant startedAt,
      @Nullable Instant endedAt,
      int retries,
      boolean commit,
      List<Event> events,
      int earlierEvents) {}

  static Steps of(Operations.Snapshot snapshot, List<Event> timeline) {
    OperationView view = snapshot.view();
    Optional<Run> live = snapshot.run().filter(run -> run.outcome() == null);
    // The timeline was read after the claim, and may be ahead of it.
    long last =
        view.endedAt() != null ? Long.MAX_VALUE : live.map(it -> it.outbox().last()).orElse(0L);
    List<Event> events = Lists.without(timeline, event -> event.sequence() > last);
    boolean cut = events.size() > MAX_EVENTS;

    Walk walk = new Walk(view.requestedAt());
    events.forEach(walk::read);
    live.ifPresent(
        run -> {
          walk.follow(run.outbox().untold());
          walk.phase = run.position().phase();
        });
    walk.reach(view.step());
    walk.close(view.step(), view.endedAt(), null);
    return new Steps(walk.stints, cut);
  }

  /** Goes along a timeline. */
  private static final class Walk {
    private final List<Stint> stints = new ArrayList<>();
    private final List<Event> lines = new ArrayList<>();
    private Phase phase = Phase.FORWARD;
    private Instant since;
    private int retries;

    Walk(Instant start) {
      since = start;
    }

    void read(Event event) {
      follow(requireNonNullElse(event.trail(), Trail.EMPTY));
      reach(event.step());
      lines.add(event.line());
    }

    void follow(Trail trail) {
      for (Trail.Passed passed : trail.passed()) {
        reach(passed.step());
        retries = passed.retries();
        close(passed.step(), passed.at(), passed.then());
      }
      retries = trail.retries();
    }

    /** An earlier release left no trail: one of its steps ends with its last line. */
    void reach(String step) {
      if (!lines.isEmpty()) {
        Event latest = lines.get(lines.size() - 1);
        if (!latest.step().equals(step) && !latest.step().equals(Position.FIRST_STEP)) {
          close(latest.step(), latest.at(), null);
        }
      }
    }

    void close(String step, @Nullable Instant end, @Nullable Phase then) {
      int earlier = Math.max(0, lines.size() - MAX_LINES);
      stints.add(
          new Stint(
              step,
              phase.name().toLowerCase(Locale.ROOT),
              since,
              end,
              retries,
              then == Phase.COMMITTED,
              List.copyOf(lines.subList(earlier, lines.size())),
              earlier));
      lines.clear();
      retries = 0;
      phase = requireNonNullElse(then, phase);
      since = requireNonNullElse(end, since);
    }
  }
}
