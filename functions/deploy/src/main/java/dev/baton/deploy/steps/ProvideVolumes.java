package dev.baton.deploy.steps;

import dev.baton.deploy.contract.flytoml.Mount;
import dev.baton.deploy.fly.FlyException;
import dev.baton.deploy.fly.NotYet;
import dev.baton.deploy.fly.Volume;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Member;
import dev.baton.shared.Names;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Journal;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Gives each machine that is to be created a free volume of its name, or a new one. */
final class ProvideVolumes implements Step<Job> {
  /**
   * A volume has no unique name, so a create that got no answer is settled by looking this long.
   */
  private static final Duration LIST_LAG = Duration.ofSeconds(30);

  private static final String EFFECT = "create-volume";

  @Override
  public String name() {
    return "volumes";
  }

  @Override
  public Decision run(Job job) {
    Checkpoint state = job.state();
    Optional<Member> needy =
        state.membersAt(Member.Stage.PLANNED).stream()
            .filter(
                it ->
                    it.id() == null
                        && job.spec().mount(it.group()).isPresent()
                        && !state.volumes.containsKey(it.name()))
            .findFirst();
    if (needy.isEmpty()) {
      return Decision.nothingToDo();
    }
    Member member = needy.get();
    Mount mount = job.spec().mount(member.group()).orElseThrow();
    Journal journal = job.step().journal();
    boolean unanswered = journal.uncertain().stream().anyMatch(it -> it.id().equals(EFFECT));
    Optional<Volume> free = free(job, member, mount);
    if (free.isEmpty() && unanswered) {
      if (job.step().position().spent().compareTo(LIST_LAG) < 0) {
        return Decision.checkAgain(
            Duration.ofSeconds(3), "Looking for a volume whose create got no answer");
      }
      giveUp(job);
    }
    Volume volume = free.orElseGet(() -> create(job, member, mount));
    journal.settle(EFFECT);
    if (free.isEmpty() || unanswered) {
      state.createdVolumes.add(volume.id());
    }
    state.volumes.put(member.name(), volume.id());
    state.put(member.in(volume.region()));
    return Decision.progressed(
        Duration.ZERO,
        (free.isEmpty() ? "Created volume " : "Using free volume ")
            + Names.oneLine(volume.id(), 64));
  }

  /** Stops looking for a volume that may have been created. Baton would not delete it anyway. */
  static void giveUp(Job job) {
    if (job.step().journal().uncertain().stream().anyMatch(it -> it.id().equals(EFFECT))) {
      job.step().journal().settle(EFFECT);
      job.step()
          .warn("A request for a volume got no answer: check `fly volumes list` for an empty one.");
    }
  }

  /** Unless regions were asked for, data that exists decides where the machine goes. */
  private static Optional<Volume> free(Job job, Member member, Mount mount) {
    List<Volume> named =
        job.fly().volumes().stream()
            .filter(
                it ->
                    it.free()
                        && it.name().equals(mount.name())
                        && !job.state().volumes.containsValue(it.id()))
            .toList();
    List<String> regions =
        job.spec().regions().isEmpty() ? List.of() : job.spec().regionsOf(member.group());
    named.stream()
        .filter(it -> !regions.isEmpty() && !regions.contains(it.region()))
        .forEach(
            it ->
                job.step()
                    .warn(
                        "Free volume "
                            + it.id()
                            + " is not used, since it is in "
                            + it.region()
                            + "."));
    return named.stream()
        .filter(it -> regions.isEmpty() || it.region().equals(member.region()))
        .min(
            Comparator.comparing((Volume it) -> !it.region().equals(member.region()))
                .thenComparing(Volume::id));
  }

  private static Volume create(Job job, Member member, Mount mount) {
    job.step().journal().begin(EFFECT, EFFECT);
    try {
      return job.fly()
          .createVolume(
              mount, member.region() == null ? job.state().defaultRegion : member.region());
    } catch (FlyException | NotYet e) {
      if (!(e instanceof FlyException answer && answer.isUncertain())) {
        job.step().journal().settle(EFFECT);
      }
      throw e;
    }
  }
}
