package dev.baton.deploy.work;

import static java.util.Objects.requireNonNullElse;

import dev.baton.deploy.fly.NotYet;
import dev.baton.shared.Durations;
import dev.baton.shared.Lists;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.step.Decision;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Removes the checkpoint's retirees side by side. One that will not go holds up no other. */
public final class Retirement {
  /** Longer than the longest wait for routes to spread, or for a machine to stop. */
  public static final Duration PATIENCE = Duration.ofMinutes(6);

  private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(1);
  private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(16);

  private final Job job;
  private final Retirer retirer;
  private final int attempts;

  /** Leaves a machine for later after {@code attempts} failures in a row. */
  public Retirement(Job job, Duration settle, int attempts) {
    this.job = job;
    this.retirer = new Retirer(job, settle);
    this.attempts = attempts;
  }

  /** Moves each retiree that is due. Empty once none is pending. */
  public Optional<Decision> pass() {
    boolean progressed = false;
    List<Retiree> due = Lists.without(pending(), retiree -> nextLook(retiree).isAfter(job.now()));
    job.expect(due.stream().map(Retiree::id).toList());
    for (Retiree retiree : due) {
      if (job.hasTime()) {
        Retiree moved = move(retiree);
        job.state().put(moved);
        progressed |= moved.stage() != retiree.stage();
      }
    }
    List<Retiree> pending = pending();
    if (pending.isEmpty()) {
      return Optional.empty();
    }
    Duration wait = Duration.between(job.now(), nextLook(pending.get(0)));
    return Optional.of(
        new Decision.CheckAgain(
            wait.isNegative() ? Duration.ZERO : wait, note(pending), progressed));
  }

  /** Leaves all that are still pending to a later clean-up. */
  public void giveUp(String problem) {
    for (Retiree retiree : pending()) {
      job.state()
          .put(retiree.ended(Retiree.Stage.LEFT, requireNonNullElse(retiree.problem(), problem)));
    }
  }

  private Retiree move(Retiree retiree) {
    try {
      return retirer.move(retiree);
    } catch (NotYet e) {
      return retiree.postponed(job.now().plus(e.delay()));
    } catch (TransientFailure e) {
      if (retiree.failures() + 1 >= attempts) {
        return retiree.ended(Retiree.Stage.LEFT, e.getMessage());
      }
      Duration backOff = Durations.doubled(FIRST_BACK_OFF, retiree.failures(), LONGEST_BACK_OFF);
      Duration wait = Durations.clamp(e.retryAfter(), backOff, LONGEST_BACK_OFF);
      return retiree.failed(e.getMessage(), job.now().plus(wait));
    }
  }

  private List<Retiree> pending() {
    return job.state().retirees.values().stream()
        .filter(Retiree::pending)
        .sorted(Comparator.comparing(Retirement::nextLook))
        .toList();
  }

  private static Instant nextLook(Retiree retiree) {
    return requireNonNullElse(retiree.nextLook(), Instant.EPOCH);
  }

  private static String note(List<Retiree> pending) {
    Optional<String> problem =
        pending.stream()
            .flatMap(retiree -> Stream.ofNullable(retiree.problem()))
            .sorted()
            .findFirst();
    boolean draining = pending.stream().anyMatch(it -> it.stage() == Retiree.Stage.CORDONED);
    boolean stopping = pending.stream().anyMatch(it -> it.stage() == Retiree.Stage.STOPPING);
    String doing = draining ? "Cordoned, draining " : stopping ? "Stopping " : "Deleting ";
    return problem.orElse(doing + Words.machines(pending.stream().map(Retiree::id).toList()));
  }
}
