package dev.baton.deploy.steps;

import dev.baton.deploy.contract.FlyApp;
import dev.baton.deploy.contract.Spec;
import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.plan.Plan;
import dev.baton.deploy.plan.Slot;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.Creator;
import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Member;
import dev.baton.deploy.work.Predecessor;
import dev.baton.deploy.work.Proof;
import dev.baton.deploy.work.Words;
import dev.baton.shared.step.Decision;
import java.util.List;
import java.util.stream.Stream;

/** Writes a plan into the checkpoint. */
final class Preparation {
  private Preparation() {}

  static Decision probe(Job job, Plan.Probe plan) {
    Slot where = plan.where();
    job.state().generation = plan.generation();
    job.state().roles.put(where.group(), where.roles());
    String name = Creator.name(where.group(), job.shortId(), "probe");
    job.state().put(Member.planned(name, where.group(), 0, where.region(), Member.Stage.PROBE));
    return Decision.advance(plan.why());
  }

  static Decision rollout(Job job, Plan.Rollout plan, FlyApp record) {
    if (plan.slots().size() > Spec.MAX_MACHINES) {
      return Decision.fail(
          "too_many", "A deploy has at most " + Words.count(Spec.MAX_MACHINES) + ".");
    }
    Checkpoint state = job.state();
    state.generation = plan.generation();
    state.sizes.putAll(plan.sizes());
    for (Slot slot : plan.slots()) {
      state.roles.put(slot.group(), slot.roles());
      state.put(member(job, slot, state.members.size(), record));
    }
    plan.predecessors()
        .forEach(old -> state.predecessors.put(old.id(), Predecessor.of(old, job.app(), record)));
    int existing = state.memberIds().size();
    int inPlace = state.membersAt(Member.Stage.OUTDATED).size();
    String note =
        "Plan: create %s, %sgo on with %d, retire %d"
            .formatted(
                Words.count(state.members.size() - existing),
                inPlace == 0 ? "" : "update " + inPlace + " in place, ",
                existing - inPlace,
                state.predecessors.size());
    warnOfVolumes(job, plan);
    // A generation that is under way has had its command, which comes before any of its machines.
    boolean begins =
        plan.generation().id().equals(job.shortId())
            || state.memberIds().stream().anyMatch(record.standbyIds()::contains);
    if (job.spec().releaseCommand() != null
        && job.spec().handling().rollbackOf() == null
        && begins) {
      state.roles.put(Member.COMMAND_GROUP, "r");
      String name = Creator.name("release", job.shortId(), "cmd");
      state.put(
          Member.planned(
              name, Member.COMMAND_GROUP, 0, plan.slots().get(0).region(), Member.Stage.COMMAND));
    }
    return Decision.goTo(Lease.NAME, note);
  }

  private static void warnOfVolumes(Job job, Plan.Rollout plan) {
    plan.predecessors().stream()
        .filter(it -> it.config().hasVolume())
        .forEach(
            it ->
                job.step()
                    .warn(
                        "Machine "
                            + it.id()
                            + " is to go, and its volume will no longer be used. Baton never"
                            + " deletes one."));
    List<String> regions = job.spec().regions();
    plan.slots().stream()
        .flatMap(it -> Stream.ofNullable(it.existing()))
        .filter(
            it -> it.config().hasVolume() && !regions.isEmpty() && !regions.contains(it.region()))
        .forEach(
            it ->
                job.step()
                    .warn(
                        "Machine "
                            + it.id()
                            + " stays in "
                            + it.region()
                            + ", where its volume is."));
  }

  private static Member member(Job job, Slot slot, int ordinal, FlyApp record) {
    Machine existing = slot.existing();
    if (existing == null) {
      String name = Creator.name(slot.group(), job.shortId(), Integer.toString(ordinal));
      return Member.planned(
          name, slot.group(), slot.replica(), slot.region(), Member.Stage.PLANNED);
    }
    boolean inherited =
        slot.inPlace()
            || (Predecessor.of(existing, job.app(), record).drain()
                && !record.standbyIds().contains(existing.id()));
    // A worker that exists may be stopped, and waits its turn like one that is to be created.
    boolean worker = job.spec().config(slot.group()).services().isEmpty();
    Member.Stage stage =
        slot.inPlace()
            ? Member.Stage.OUTDATED
            : worker ? Member.Stage.PLANNED : Member.Stage.CREATED;
    return new Member(
        existing.name(),
        slot.group(),
        slot.replica(),
        existing.region(),
        stage,
        existing.id(),
        inherited,
        Proof.of(existing.instance()));
  }
}
