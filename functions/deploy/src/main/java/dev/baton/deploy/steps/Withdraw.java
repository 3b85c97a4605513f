package dev.baton.deploy.steps;

import static java.util.Objects.requireNonNull;

import dev.baton.deploy.plan.Health;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Member;
import dev.baton.deploy.work.Retiree;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Decides what an undo removes. Before routing that is all that the deploy created. After routing,
 * a failure keeps both sets, and an abort takes traffic back only if the old set can carry it.
 */
final class Withdraw implements Step<Job> {
  @Override
  public String name() {
    return "withdraw";
  }

  @Override
  public Decision run(Job job) {
    Checkpoint state = job.state();
    ProvideVolumes.giveUp(job);
    if (job.step().journal().isUncertain(RunReleaseCommand.EFFECT)) {
      job.step().journal().settle(RunReleaseCommand.EFFECT);
      job.step().warn("The release command was cut short, and may have run in part or in full.");
    }
    boolean routed = state.routedAt != null;
    boolean aborted = requireNonNull(job.step().position().cause()).aborted();
    if (routed && !(aborted && oldSetIsAvailable(job))) {
      return keepAll(job);
    }
    List<String> standby = job.record().standbyIds();
    for (Member member : state.members.values()) {
      // A standby machine that has been given no work can go on standing by.
      boolean idle =
          !routed
              && (member.stage() == Member.Stage.PLANNED || !Wave.WORKERS.includes(job, member));
      if (member.id() != null
          && !(idle && standby.contains(member.id()))
          && !member.inherited()
          && !state.retirees.containsKey(member.id())) {
        boolean worker = Wave.WORKERS.includes(job, member) && member.stage() != Member.Stage.PROBE;
        state.put(Retiree.doomed(member.machine(), routed || worker));
        if (routed) {
          // A new nonce shuts out an uncordon that is still on its way.
          job.leases().letLapse(member.machine());
        }
      }
    }
    return routed ? Decision.advance("Taking traffic back to the old set") : Decision.nothingToDo();
  }

  @Override
  public Duration patience(Job job) {
    return Duration.ofSeconds(30);
  }

  @Override
  public Optional<Decision> overdue(Job job, String problem) {
    return Optional.of(keepAll(job));
  }

  private static boolean oldSetIsAvailable(Job job) {
    Checkpoint state = job.state();
    Set<String> needed = new TreeSet<>();
    state.predecessors.forEach(
        (id, old) -> {
          if (old.serving()) {
            needed.add(id);
          }
        });
    boolean releaseWasCordoned =
        job.record().replicas().stream()
            .anyMatch(it -> state.predecessors.containsKey(it.id()) && !needed.contains(it.id()));
    if (releaseWasCordoned
        || (needed.isEmpty()
            && state.predecessors.values().stream().anyMatch(it -> it.drain() && !it.doomed()))) {
      return false;
    }
    needed.removeAll(state.reread);
    for (String id : needed) {
      if (job.fly().get(id).filter(Health::canServe).isEmpty()) {
        return false;
      }
      state.reread.add(id);
    }
    return true;
  }

  private static Decision keepAll(Job job) {
    job.state().kept.addAll(job.state().memberIds());
    job.state().inPlace.clear();
    return Decision.advance("Keeping both sets, since the new one may be serving");
  }
}
