package dev.baton.deploy.steps;

import dev.baton.deploy.contract.flytoml.Mount;
import dev.baton.deploy.fly.FlyException;
import dev.baton.deploy.fly.NotYet;
import dev.baton.deploy.fly.Volume;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Member;
import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import dev.baton.shared.state.Effect;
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
   * A volume has no unique name, so a create that got no answer is looked for until it is this old.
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
    List<Member> needy =
        state.membersAt(Member.Stage.PLANNED).stream()
            .filter(
                it ->
                    it.id() == null
                        && job.spec().mount(it.group()).isPresent()
                        && !state.volumes.containsKey(it.name()))
            .toList();
    if (needy.isEmpty()) {
      return Decision.nothingToDo();
    }
    Journal journal = job.step().journal();
    Optional<Effect> unanswered =
        journal.uncertain().stream().filter(it -> it.id().equals(EFFECT)).findFirst();
    List<Volume> unused =
        Lists.without(
            job.fly().volumes(), it -> !it.free() || state.volumes.containsValue(it.id()));
    Member member = unanswered.isPresent() ? needy.get(0) : next(job, needy, unused);
    Optional<Volume> free = choose(job, member, unused);
    if (free.isEmpty() && unanswered.isPresent()) {
      if (job.readsAsOf().isBefore(unanswered.get().sentAt().plus(LIST_LAG))) {
        return Decision.checkAgain(
            Duration.ofSeconds(3), "Looking for a volume whose create got no answer");
      }
      giveUp(job);
    }
    Volume volume = free.orElseGet(() -> create(job, member));
    journal.settle(EFFECT);
    if (free.isEmpty() || unanswered.isPresent()) {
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
    if (job.step().journal().isUncertain(EFFECT)) {
      job.step().journal().settle(EFFECT);
      job.step()
          .warn("A request for a volume got no answer: check `fly volumes list` for an empty one.");
    }
  }

  /**
   * Those with a volume in their own region go first, so that no other takes it. A create is thus
   * always for the first that is left.
   */
  private static Member next(Job job, List<Member> needy, List<Volume> unused) {
    return needy.stream()
        .filter(
            member ->
                named(job, member, unused).stream()
                    .anyMatch(it -> it.region().equals(member.region())))
        .findFirst()
        .orElse(needy.get(0));
  }

  /** Unless its group was given regions, data that exists decides where the machine goes. */
  private static Optional<Volume> choose(Job job, Member member, List<Volume> unused) {
    List<Volume> named = named(job, member, unused);
    List<String> regions = job.spec().regionsOf(member.group());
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

  private static List<Volume> named(Job job, Member member, List<Volume> volumes) {
    String name = job.spec().mount(member.group()).orElseThrow().name();
    return volumes.stream().filter(it -> it.name().equals(name)).toList();
  }

  private static Volume create(Job job, Member member) {
    Mount mount = job.spec().mount(member.group()).orElseThrow();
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
