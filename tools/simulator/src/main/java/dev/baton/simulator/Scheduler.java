package dev.baton.simulator;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The fake clock, and everything that happens on it. An actor keeps a thread while it lives, but
 * only one thread runs at a time, in an order that follows from the seed alone.
 *
 * <p>Waking a thread costs more than most calls do, so the scheduler has none of its own. Whichever
 * thread has the turn works through the agenda, and hands over only to reach another actor.
 */
public final class Scheduler implements InstantSource, AutoCloseable {
  public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "actor");
            thread.setDaemon(true);
            return thread;
          });

  private final PriorityQueue<Due> agenda =
      new PriorityQueue<>(Comparator.comparingLong(Due::millis).thenComparingLong(Due::order));
  private final Semaphore callersTurn = new Semaphore(0);
  private final Set<Actor> alive = new LinkedHashSet<>();
  private long millis = START.toEpochMilli();
  private long scheduled;
  private @Nullable Actor running;
  private @Nullable Goal goal;
  private boolean reached;
  private @Nullable Throwable failure;

  private record Due(long millis, long order, Runnable action) {}

  private record Goal(long limit, BooleanSupplier condition) {}

  /** Something that makes calls and can be paused or killed between them. */
  public static final class Actor {
    private final String name;
    private final Runnable body;
    private final Runnable ifKilled;
    private final Semaphore turn = new Semaphore(0);
    private boolean begun;
    private boolean doomed;
    private boolean done;

    private Actor(String name, Runnable body, Runnable ifKilled) {
      this.name = name;
      this.body = body;
      this.ifKilled = ifKilled;
    }

    public String name() {
      return name;
    }

    public boolean isDone() {
      return done;
    }
  }

  /** Ends an actor as SIGKILL would: production code catches no {@link Error}. */
  static final class Killed extends Error {
    private static final long serialVersionUID = 1L;

    Killed() {
      super(null, null, false, false);
    }
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochMilli(millis);
  }

  /** The actor that is running, or null between actors. */
  public @Nullable Actor current() {
    return running;
  }

  public void after(Duration delay, Runnable action) {
    agenda.add(new Due(millis + Math.max(0, delay.toMillis()), scheduled++, action));
  }

  /** Starts an actor, and runs {@code ifKilled} should it be killed. */
  public Actor spawn(String name, Runnable body, Runnable ifKilled) {
    Actor actor = new Actor(name, body, ifKilled);
    alive.add(actor);
    wake(actor, Duration.ZERO);
    return actor;
  }

  /** Lets time pass for the running actor, while everything else goes on. */
  public void sleep(Duration duration) {
    long until = millis + duration.toMillis();
    Due next = agenda.peek();
    if (next != null && next.millis() > until && duration.toSeconds() == 0) {
      millis = until;
      return;
    }
    wake(requireNonNull(running), duration);
    park();
  }

  /** Stops the running actor until {@link #wake} is called for it. */
  void park() {
    Actor actor = requireNonNull(running);
    Actor next = advance();
    if (next != actor) {
      handTo(next);
      actor.turn.acquireUninterruptibly();
    }
    if (actor.doomed) {
      throw new Killed();
    }
  }

  void wake(Actor actor, Duration delay) {
    after(delay, () -> running = actor.done ? null : actor);
  }

  /**
   * Runs what is due by {@code limit}, and asks the condition before each thing.
   *
   * @return false if the condition never held, in which case the clock is at the limit
   */
  boolean runUntil(Instant limit, BooleanSupplier condition) {
    requireStill();
    goal = new Goal(limit.toEpochMilli(), condition);
    reached = false;
    Actor first = advance();
    if (first != null) {
      lendTo(first);
    }
    goal = null;
    Throwable thrown = failure;
    failure = null;
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown instanceof RuntimeException exception) {
      throw exception;
    }
    return reached;
  }

  void skip(Duration duration) {
    requireStill();
    millis += duration.toMillis();
  }

  boolean hasActors() {
    return !alive.isEmpty();
  }

  @Override
  public void close() {
    requireStill();
    for (Actor actor : List.copyOf(alive)) {
      actor.doomed = true;
      running = actor;
      lendTo(actor);
    }
  }

  private void requireStill() {
    if (goal != null) {
      throw new IllegalStateException("a world cannot be run or closed from inside its own run");
    }
  }

  /** Works through the agenda. Returns the next actor to wake, or null once the run is over. */
  private @Nullable Actor advance() {
    running = null;
    try {
      boolean more = true;
      while (more && running == null && failure == null && goal != null) {
        reached = goal.condition().getAsBoolean();
        more = !reached && step(goal.limit());
      }
    } catch (RuntimeException | Error e) {
      // It belongs to the caller of the run, not to the actor whose thread this may be.
      failure = e;
    }
    return running;
  }

  private boolean step(long limit) {
    Due next = agenda.peek();
    if (next == null || next.millis() > limit) {
      millis = Math.max(millis, limit);
      return false;
    }
    agenda.remove();
    millis = Math.max(millis, next.millis());
    next.action().run();
    return true;
  }

  private void lendTo(Actor actor) {
    handTo(actor);
    callersTurn.acquireUninterruptibly();
  }

  private void handTo(@Nullable Actor next) {
    if (next == null) {
      callersTurn.release();
    } else if (next.begun) {
      next.turn.release();
    } else {
      THREADS.execute(() -> host(next));
    }
  }

  /** A thread whose actor has ended takes on the next one, if that has no thread yet. */
  private void host(Actor first) {
    Actor next = first;
    while (next != null && !next.begun) {
      live(next);
      next = advance();
    }
    handTo(next);
  }

  private void live(Actor actor) {
    actor.begun = true;
    try {
      if (!actor.doomed) {
        actor.body.run();
      }
    } catch (Killed killed) {
      if (!actor.doomed) {
        after(Duration.ZERO, actor.ifKilled);
      }
    } catch (RuntimeException | Error e) {
      failure = e instanceof Violation ? e : new Violation("an actor threw " + e, e);
    } finally {
      actor.done = true;
      alive.remove(actor);
    }
  }
}
