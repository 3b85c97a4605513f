package dev.baton.deploy.steps;

import static java.util.Objects.requireNonNull;

import dev.baton.deploy.contract.flytoml.ReleaseCommand;
import dev.baton.deploy.fly.FlyException;
import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.Creator;
import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Member;
import dev.baton.deploy.work.Retiree;
import dev.baton.deploy.work.Retirement;
import dev.baton.shared.Durations;
import dev.baton.shared.engine.Commands;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.time.Duration;
import java.util.Optional;

/**
 * Runs the release command once, in a machine that is created unlaunched and then started. The
 * create is safe to repeat. A start that got no answer is shut out by a new lease nonce, and is
 * sent again only if the machine then shows that it has never run.
 */
final class RunReleaseCommand implements Step<Job> {
  static final String EFFECT = "release-command";

  private static final Duration READ_LAG = Duration.ofSeconds(15);

  @Override
  public String name() {
    return EFFECT;
  }

  @Override
  public Decision run(Job job) {
    Checkpoint state = job.state();
    if (state.membersAt(Member.Stage.COMMAND).isEmpty()) {
      return Decision.nothingToDo();
    }
    Member member = state.membersAt(Member.Stage.COMMAND).get(0);
    if (member.id() == null) {
      Machine machine = new Creator(job).create(member, false);
      return Decision.progressed(
          job.pollDelay(), "Created " + machine.id() + " for the release command");
    }
    if (state.retirees.containsKey(member.id())) {
      return discard(job, member);
    }
    Optional<Machine> machine = job.leaseAndRead(member.machine()).filter(Machine::isReachable);
    machine.ifPresent(new Creator(job)::pinFrom);
    if (state.commandSentAt == null) {
      return machine.isEmpty() || state.pinnedImage == null
          ? Decision.checkAgain(
              job.pollDelay(), "Waiting for Fly to show " + member.id() + " and its digest")
          : start(job, member);
    }
    return machine
        .map(it -> follow(job, member, it))
        .orElseGet(() -> unknown(job, member, "its machine is gone or out of reach"));
  }

  @Override
  public Duration patience(Job job) {
    return timeout(job).plusMinutes(3);
  }

  @Override
  public Optional<Decision> overdue(Job job, String problem) {
    return job.state().commandSentAt == null
        ? Optional.empty()
        : job.state().membersAt(Member.Stage.COMMAND).stream()
            .findFirst()
            .map(it -> ask(job, it, problem));
  }

  private static Decision start(Job job, Member member) {
    Checkpoint state = job.state();
    String nonce = job.leases().hold(member.machine());
    state.commandSentAt = job.now();
    state.commandFencedAt = null;
    job.step().journal().begin(EFFECT, EFFECT);
    try {
      job.fly().start(member.machine(), nonce);
    } catch (FlyException e) {
      if (e.status() != 412) {
        throw e;
      }
      // Fly refuses to start a machine that it is still preparing.
      state.commandSentAt = null;
      job.step().journal().settle(EFFECT);
      return Decision.checkAgain(
          Duration.ofSeconds(1), "Waiting for " + member.id() + " to be ready");
    }
    state.commandAccepted = true;
    return Decision.progressed(job.pollDelay(), "Running the release command on " + member.id());
  }

  private static Decision follow(Job job, Member member, Machine machine) {
    Checkpoint state = job.state();
    Optional<Integer> exitCode = machine.exitCode();
    if (exitCode.isPresent()) {
      job.step().journal().settle(EFFECT);
      return exitCode.get() == 0
          ? succeeded(job, member, "The release command succeeded")
          : Decision.fail(
              "release_command_failed",
              "The release command exited with %d: see `fly logs --machine %s`."
                  .formatted(exitCode.get(), machine.id()));
    }
    state.commandAccepted |= machine.hasRun();
    if (!state.commandAccepted) {
      return startAgainOnceFenced(job, member);
    }
    if (!job.readsAsOf().isAfter(requireNonNull(state.commandSentAt).plus(timeout(job)))) {
      return machine.isIdle() || machine.state().equals("failed")
          ? unknown(job, member, "its machine is down and shows no exit code")
          : Decision.checkAgain(job.pollDelay(), "Running the release command on " + member.id());
    }
    return machine.isStarted()
        ? Decision.fail(
            "release_command_timeout",
            "The release command did not end in " + Durations.format(timeout(job)) + ".")
        : ask(job, member, "its machine shows no exit code");
  }

  private static Decision startAgainOnceFenced(Job job, Member member) {
    Checkpoint state = job.state();
    if (state.commandFencedAt == null) {
      job.leases().letLapse(member.machine());
      job.leases().hold(member.machine());
      state.commandFencedAt = job.now();
    }
    return job.readsAsOf().isBefore(state.commandFencedAt.plus(READ_LAG))
        ? Decision.checkAgain(job.pollDelay(), "Making sure that the release command has not begun")
        : start(job, member);
  }

  private static Decision unknown(Job job, Member member, String why) {
    return job.readsAsOf()
            .isBefore(requireNonNull(job.state().commandSentAt).plus(READ_LAG.multipliedBy(2)))
        ? Decision.checkAgain(job.pollDelay(), "Running the release command on " + member.id())
        : ask(job, member, why);
  }

  private static Decision ask(Job job, Member member, String why) {
    Optional<Boolean> word = job.step().journal().takeOperatorsWord(EFFECT);
    if (word.isEmpty()) {
      return Decision.waitForPerson(
          "It is not known whether the release command succeeded: "
              + why
              + ". Applied goes on with the deploy; not-applied ends it.",
          Commands.resolve(job.step().operationId(), EFFECT));
    }
    job.step().journal().settle(EFFECT);
    return word.get()
        ? succeeded(job, member, "The release command is said to have succeeded")
        : Decision.fail(
            "release_command_failed", "The release command is said not to have succeeded.");
  }

  private static Decision succeeded(Job job, Member member, String note) {
    job.state().commandSentAt = null;
    job.state().commandRan = true;
    job.state().put(Retiree.doomed(member.machine(), true));
    return Decision.progressed(Duration.ZERO, note);
  }

  private static Decision discard(Job job, Member member) {
    return new Retirement(job, Duration.ZERO, Remove.ATTEMPTS)
        .pass()
        .orElseGet(
            () -> {
              job.state().members.remove(member.name());
              return Decision.nothingToDo();
            });
  }

  private static Duration timeout(Job job) {
    return Optional.ofNullable(job.spec().releaseCommand())
        .map(ReleaseCommand::timeout)
        .orElse(Duration.ZERO);
  }
}
