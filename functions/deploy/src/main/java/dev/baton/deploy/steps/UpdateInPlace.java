package dev.baton.deploy.steps;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.deploy.fly.FlyClient;
import dev.baton.deploy.fly.FlyException;
import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.Creator;
import dev.baton.deploy.work.InPlace;
import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Member;
import dev.baton.deploy.work.Prover;
import dev.baton.deploy.work.Shield;
import dev.baton.deploy.work.Sidelining;
import dev.baton.deploy.work.Verdict;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;

/** Updates the machines that have a volume, one at a time, proving each before the next. */
final class UpdateInPlace implements Step<Job> {
  @Override
  public String name() {
    return "update";
  }

  @Override
  public Decision run(Job job) {
    Checkpoint state = job.state();
    return state.membersAt(Member.Stage.UPDATED).stream()
        .findFirst()
        .map(it -> prove(job, it))
        .or(
            () ->
                state.membersAt(Member.Stage.OUTDATED).stream()
                    .findFirst()
                    .map(it -> update(job, it)))
        .orElse(Decision.nothingToDo());
  }

  @Override
  public Duration patience(Job job) {
    return new Prover(job).patience().plus(job.spec().settle());
  }

  private static Decision update(Job job, Member member) {
    Checkpoint state = job.state();
    Machine machine = job.leaseAndRead(member.machine()).filter(Machine::isReachable).orElse(null);
    if (machine == null || !job.answersFor(machine)) {
      return Decision.fail(
          "machine_lost",
          "Machine " + member.id() + " is gone, out of reach or no longer Baton's.");
    }
    if (state.inPlace.containsKey(machine.id()) && job.isOfThisGeneration(machine)) {
      return updated(job, member, machine);
    }
    if (!state.inPlace.containsKey(machine.id())) {
      ObjectNode config = machine.config().json().deepCopy();
      // Its tag may have moved since, and only the digest brings the same image back.
      machine
          .pinnedImage()
          .filter(unused -> machine.config().containers().isEmpty())
          .ifPresent(it -> config.put("image", it));
      job.step()
          .records()
          .change(
              InPlace.Earlier.TYPE,
              job.app() + "/" + machine.id(),
              unused -> new InPlace.Earlier(config));
      state.inPlace.put(machine.id(), new InPlace(machine.isCordoned(), job.now(), false, null));
    }
    return Sidelining.before(job, member, machine).orElseGet(() -> send(job, member, machine));
  }

  private static Decision send(Job job, Member member, Machine machine) {
    InPlace progress = requireNonNull(job.state().inPlace.get(machine.id()));
    job.state()
        .inPlace
        .put(machine.id(), new InPlace(progress.wasCordoned(), progress.notBefore(), true, null));
    job.state().volumes.put(member.name(), machine.mount().path("volume").asText());
    job.step().saveNow();
    FlyClient.Launch launch = new Creator(job).launch(member, true, true);
    AtomicReference<Machine> reply = new AtomicReference<>(machine);
    try {
      job.underLease(machine.id(), nonce -> reply.set(job.fly().update(machine, nonce, launch)));
    } catch (FlyException e) {
      if (e.isRejection() && !progress.sent()) {
        job.state().inPlace.put(machine.id(), progress);
      }
      throw e;
    }
    return updated(job, member, requireNonNull(reply.get()));
  }

  private static Decision updated(Job job, Member member, Machine machine) {
    job.state().put(member.filledBy(machine, Member.Stage.UPDATED));
    return Decision.progressed(job.pollDelay(), "Updated " + machine.id() + " in place");
  }

  private static Decision prove(Job job, Member member) {
    Verdict verdict = new Prover(job).look(member);
    if (verdict instanceof Verdict.Bad bad) {
      return Decision.fail(bad.cause());
    }
    if (verdict instanceof Verdict.Wanting wanting) {
      return Decision.checkAgain(job.pollDelay(), "Waiting for " + wanting.why());
    }
    return Sidelining.after(job, ((Verdict.Good) verdict).machine())
        .orElseGet(
            () -> {
              if (job.configOf(member).wakesOnDemand()) {
                // It serves while the next one restarts, and a lease may keep the proxy from waking
                // it.
                Shield.releaseEarly(job, member.machine());
              }
              job.state()
                  .put(
                      requireNonNull(job.state().members.get(member.name()))
                          .at(Member.Stage.PROVED_AGAIN));
              return Decision.progressed(Duration.ZERO, member.id() + " passed its checks");
            });
  }
}
