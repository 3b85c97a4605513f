package dev.baton.deploy.steps;

import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.plan.Tag;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Member;
import dev.baton.deploy.work.Predecessor;
import dev.baton.deploy.work.Words;
import dev.baton.shared.Lists;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Leases every machine of Baton's in id order, and reads each again under its lease. */
record Lease(String name) implements Step<Job> {
  static final String NAME = "lease";

  @Override
  public Decision run(Job job) {
    Checkpoint state = job.state();
    Set<String> ids = new TreeSet<>(state.memberIds());
    state.predecessors.forEach(
        (id, old) -> {
          if (old.reachable()) {
            ids.add(id);
          }
        });
    List<String> outdated =
        state.membersAt(Member.Stage.OUTDATED).stream().map(Member::machine).toList();
    boolean progressed = false;
    List<String> unread = Lists.without(List.copyOf(ids), state.reread::contains);
    // All the leases come first, so that the reads can go out together.
    for (String id : Lists.without(unread, job.leases()::isFresh)) {
      if (job.step().hasTime()) {
        job.keepLease(id);
      }
    }
    job.expect(unread);
    for (String id : unread) {
      if (!job.hasTime()) {
        return new Decision.CheckAgain(
            Duration.ZERO, "Leasing " + Words.count(ids.size()), progressed);
      }
      Optional<Machine> machine = job.leaseAndRead(id);
      if (machine.isEmpty()) {
        state.absent.add(id);
      }
      // After an approval there are new machines to lose, and each later step looks for itself.
      if (name.equals(NAME) && machine.filter(it -> isAsSurveyed(job, it)).isEmpty()) {
        // Whatever removed or changed it may have made a successor that the survey did not see.
        state.reread.clear();
        return Decision.goTo(Survey.NAME, "Machine " + id + " changed; looking again");
      }
      if ((state.predecessors.containsKey(id) || outdated.contains(id))
          && machine.filter(it -> it.isReachable() && it.config().wakesOnDemand()).isPresent()) {
        // A lease may keep the proxy from waking it, and it must serve until the commit.
        job.leases().release(id);
      }
      state.reread.add(id);
      progressed = true;
    }
    state.reread.clear();
    return ids.isEmpty()
        ? Decision.nothingToDo()
        : Decision.advance("Leased " + Words.machines(ids));
  }

  private static boolean isAsSurveyed(Job job, Machine machine) {
    Predecessor old = job.state().predecessors.get(machine.id());
    Optional<String> generation = Tag.ifSound(machine, job.app()).map(tag -> tag.generation().id());
    return !machine.isReachable()
        || (job.answersFor(machine)
            && (old == null || generation.equals(Optional.ofNullable(old.generation()))));
  }
}
