package dev.baton.deploy.steps;

import static java.util.Objects.requireNonNull;

import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Member;
import dev.baton.deploy.work.Prover;
import dev.baton.deploy.work.Verdict;
import dev.baton.deploy.work.Words;
import dev.baton.shared.state.Cause;
import dev.baton.shared.step.Decision;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One round of looking at new machines, for as long as the step has time.
 *
 * @param wanting why the first machine that is not ready is not
 * @param finished whether every machine was looked at
 */
record Pass(
    boolean progressed, boolean finished, @Nullable String wanting, @Nullable Cause failure) {

  /**
   * Looks at each member, longest unseen first.
   *
   * @param whenGood acts on a good one, and returns it at its next stage if it is through
   */
  static Pass over(
      Job job, List<Member> members, BiFunction<Member, Machine, Optional<Member>> whenGood) {
    Checkpoint state = job.state();
    boolean progressed = false;
    String wanting = null;
    List<Member> inTurn = new ArrayList<>(members);
    // A round that ran out of time goes on where it stopped, so that no machine is starved.
    Collections.rotate(
        inTurn, -Math.max(0, members.stream().map(Member::name).toList().indexOf(state.resumeAt)));
    job.expect(inTurn.stream().map(Member::machine).toList());
    for (Member member : inTurn) {
      state.resumeAt = member.name();
      if (!job.hasTime()) {
        return new Pass(progressed, false, wanting, null);
      }
      Verdict verdict = new Prover(job).look(member);
      if (verdict instanceof Verdict.Bad bad) {
        return new Pass(progressed, false, wanting, bad.cause());
      }
      if (verdict instanceof Verdict.Good good) {
        Member seen = requireNonNull(state.members.get(member.name()));
        Optional<Member> through = whenGood.apply(seen, good.machine());
        through.ifPresent(state::put);
        progressed |= through.isPresent();
      } else if (wanting == null) {
        wanting = ((Verdict.Wanting) verdict).why();
      }
    }
    state.resumeAt = "";
    return new Pass(progressed, true, wanting, null);
  }

  /** Looks at each member at one stage and moves the good ones to the next. */
  static Pass advancing(Job job, Member.Stage from, Member.Stage to) {
    return over(job, job.state().membersAt(from), (member, machine) -> Optional.of(member.at(to)));
  }

  /**
   * Fails, or checks again while a member is still at {@code stage}. Empty when all are through.
   */
  Optional<Decision> unlessDone(Job job, Member.Stage stage) {
    if (failure != null) {
      return Optional.of(Decision.fail(failure));
    }
    int left = job.state().membersAt(stage).size();
    if (left == 0) {
      return Optional.empty();
    }
    String note = "Waiting for " + Words.count(left) + (wanting == null ? "" : "; " + wanting);
    return Optional.of(
        new Decision.CheckAgain(finished ? job.pollDelay() : Duration.ZERO, note, progressed));
  }
}
