package dev.baton.deploy.steps;

import static java.util.Objects.requireNonNull;

import dev.baton.deploy.fly.FlyClient;
import dev.baton.deploy.fly.FlyException;
import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.plan.Health;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.InPlace;
import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Member;
import dev.baton.deploy.work.Prover;
import dev.baton.deploy.work.Sidelining;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.util.Optional;

/** Gives each machine that was updated in place its earlier config, the latest first. */
final class PutBack implements Step<Job> {
  @Override
  public String name() {
    return "put-back";
  }

  @Override
  public Decision run(Job job) {
    Checkpoint state = job.state();
    if (state.inPlace.isEmpty()) {
      return Decision.nothingToDo();
    }
    Member member = latest(state);

    InPlace progress = requireNonNull(state.inPlace.get(member.machine()));
    Machine machine = job.leaseAndRead(member.machine()).orElse(null);
    if (machine == null) {
      return done(job, member, "is gone");
    }
    if (!machine.isReachable()) {
      return giveUp(job, member, "its host is unreachable");
    }
    // Even if the update does not show, a new version is what keeps it from landing later.
    boolean isBack =
        progress.putBackFrom() != null
            && !progress.putBackFrom().equals(machine.instance())
            && !job.isOfThisGeneration(machine);
    if (progress.sent() && !isBack) {
      try {
        return Sidelining.before(job, member, machine).orElseGet(() -> send(job, machine));
      } catch (FlyException e) {
        if (e.isRejection()) {
          return stopTrying(job, member, e.getMessage());
        }
        throw e;
      }
    }
    Optional<String> problem =
        Health.problem(machine, machine.config()).filter(unused -> progress.sent());
    if (problem.isPresent()
        && job.step().position().spent().compareTo(new Prover(job).patience()) < 0) {
      return Decision.checkAgain(
          job.pollDelay(), "Waiting for " + machine.id() + " to come back: " + problem.get());
    }
    problem.ifPresent(
        it ->
            job.step()
                .warn("Machine " + machine.id() + " has its earlier config, but " + it + "."));
    Optional<Decision> routing =
        progress.wasCordoned() ? Optional.empty() : Sidelining.after(job, machine);
    return routing.orElseGet(() -> done(job, member, "is in service again"));
  }

  @Override
  public Duration patience(Job job) {
    return new Prover(job).patience().plus(job.spec().settle()).plusMinutes(1);
  }

  /** One machine that cannot be put back must not hold up the others, or the app. */
  @Override
  public Optional<Decision> overdue(Job job, String problem) {
    Member member = latest(job.state());
    boolean sent = requireNonNull(job.state().inPlace.get(member.machine())).sent();
    return Optional.of(sent ? stopTrying(job, member, problem) : giveUp(job, member, problem));
  }

  private static Member latest(Checkpoint state) {
    return state.members.values().stream()
        .filter(it -> it.id() != null && state.inPlace.containsKey(it.id()))
        .reduce((first, second) -> second)
        .orElseThrow();
  }

  /** Leaves its config as it is, and goes on to route it again. */
  private static Decision stopTrying(Job job, Member member, String problem) {
    job.state().inPlace.computeIfPresent(member.machine(), (id, it) -> it.unsent());
    warn(job, member, problem);
    return Decision.progressed(Duration.ZERO, problem);
  }

  private static Decision giveUp(Job job, Member member, String problem) {
    warn(job, member, problem);
    return done(job, member, "could not be put back");
  }

  private static void warn(Job job, Member member, String problem) {
    job.state().putBack.remove(member.machine());
    job.state().notPutBack.add(member.machine());
    job.step().warn("Machine " + member.id() + " could not be put back: " + problem + ".");
  }

  private static Decision send(Job job, Machine machine) {
    InPlace progress = requireNonNull(job.state().inPlace.get(machine.id()));
    InPlace.Earlier earlier =
        job.step()
            .records()
            .read(InPlace.Earlier.TYPE, job.app() + "/" + machine.id())
            .orElseThrow();
    job.state()
        .inPlace
        .put(
            machine.id(),
            new InPlace(progress.wasCordoned(), progress.notBefore(), true, machine.instance()));
    job.state().putBack.add(machine.id());
    job.step().saveNow();
    job.underLease(
        machine.id(),
        nonce ->
            job.fly().update(machine, nonce, new FlyClient.Launch(earlier.config(), true, null)));
    return Decision.progressed(job.pollDelay(), "Putting " + machine.id() + " back");
  }

  private static Decision done(Job job, Member member, String state) {
    job.state().inPlace.remove(member.machine());
    return Decision.progressed(Duration.ZERO, "Machine " + member.id() + " " + state);
  }
}
