package dev.baton.deploy.steps;

import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.fly.NotYet;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.Creator;
import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Member;
import dev.baton.deploy.work.Prover;
import dev.baton.deploy.work.Words;
import dev.baton.shared.Lists;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Creates the new machines, cordoned. The first pins the digest; the rest boot side by side. */
record Create(String name, Wave wave) implements Step<Job> {

  @Override
  public Decision run(Job job) {
    Checkpoint state = job.state();
    boolean progressed = false;
    Duration wait = Duration.ZERO;
    try {
      while (!planned(job).isEmpty() && hasRoom(job) && job.hasTime()) {
        Member member = planned(job).get(0);
        if (member.id() != null) {
          state.put(member.at(Member.Stage.CREATED));
          continue;
        }
        Creator creator = new Creator(job);
        Machine machine = creator.create(member, job.runs(member));
        creator.pinFrom(machine);
        progressed = true;
        job.keepLease(machine.id());
      }
    } catch (NotYet e) {
      wait = e.delay();
    }
    List<String> created = created(job);
    if (planned(job).isEmpty()) {
      return created.isEmpty()
          ? Decision.nothingToDo()
          : Decision.advance("Created, cordoned: " + Words.machines(created) + pin(state));
    }
    // The oldest show soonest whether the image is bad, and proving one makes room for the next.
    List<Member> oldest =
        state.membersAt(Member.Stage.CREATED).stream().limit(hasRoom(job) ? 1 : 10).toList();
    Pass pass = Pass.over(job, oldest, (member, machine) -> Optional.of(member.at(proved())));
    if (pass.failure() != null) {
      return Decision.fail(pass.failure());
    }
    int total = created.size() + planned(job).size();
    return new Decision.CheckAgain(
        hasRoom(job) ? wait : job.pollDelay(),
        "Created " + created.size() + " of " + Words.count(total),
        progressed || pass.progressed());
  }

  @Override
  public Duration patience(Job job) {
    return hasRoom(job) ? Duration.ofMinutes(2) : new Prover(job).patience();
  }

  private Member.Stage proved() {
    return wave == Wave.WORKERS ? Member.Stage.PROVED_AGAIN : Member.Stage.PROVED;
  }

  private static boolean hasRoom(Job job) {
    boolean unpinned = job.spec().image() != null && job.state().pinnedImage == null;
    int unproved = job.state().membersAt(Member.Stage.CREATED).size();
    return unproved < (unpinned ? 1 : job.spec().concurrency());
  }

  private List<Member> planned(Job job) {
    return Lists.without(
        job.state().membersAt(Member.Stage.PLANNED), it -> !wave.includes(job, it));
  }

  private List<String> created(Job job) {
    return job.state().members.values().stream()
        .filter(member -> wave.includes(job, member) && member.name().contains(job.shortId()))
        .flatMap(member -> Stream.ofNullable(member.id()))
        .toList();
  }

  private static String pin(Checkpoint state) {
    return state.pinnedImage == null ? "" : " on " + state.pinnedImage;
  }
}
