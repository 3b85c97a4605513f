package dev.baton.deploy.steps;

import dev.baton.deploy.contract.FlyApp;
import dev.baton.deploy.contract.Spec;
import dev.baton.deploy.fly.FlyException;
import dev.baton.deploy.fly.Machine;
import dev.baton.deploy.plan.Inventory;
import dev.baton.deploy.plan.Plan;
import dev.baton.deploy.plan.Planner;
import dev.baton.deploy.work.Checkpoint;
import dev.baton.deploy.work.Job;
import dev.baton.deploy.work.Words;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.engine.Commands;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Looks at the app and plans the deploy. It changes nothing. */
final class Survey implements Step<Job> {
  static final String NAME = "survey";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Decision run(Job job) {
    Spec spec = job.spec();
    Checkpoint state = job.state();
    FlyApp record = job.record();
    if (spec.image() != null && spec.image().contains("@")) {
      state.pinnedImage = spec.image();
    }
    Optional.ofNullable(spec.handling().pinnedImage()).ifPresent(it -> state.pinnedImage = it);
    Inventory inventory = Inventory.of(spec, Census.take(job, record), record);
    state.secrets = Hashes.sha256(Json.write(secrets(job)));
    Plan plan =
        new Planner(spec, record, inventory, job.digest(), state.secrets, state.defaultRegion)
            .plan(job.shortId());
    state.members.clear();
    state.predecessors.clear();
    if (plan instanceof Plan.Refuse refuse) {
      return Decision.fail(refuse.cause());
    }
    reportForeign(job, inventory.foreign());
    state.adopted.addAll(record.adopted());
    inventory.adopted().forEach(machine -> state.adopted.add(machine.id()));
    if (plan instanceof Plan.Ambiguous ambiguous) {
      return askForHelp(job, ambiguous.doubts());
    }
    if (plan instanceof Plan.Probe probe) {
      return Preparation.probe(job, probe);
    }
    if (plan instanceof Plan.Rollout rollout) {
      return Preparation.rollout(job, rollout, record);
    }

    state.unchanged = true;
    return Decision.goTo("release", "The release that is running is the one asked for");
  }

  /** Fly has no version of the secrets to read, so their digests stand in for one. */
  private static Map<String, String> secrets(Job job) {
    try {
      return job.fly().secretDigests();
    } catch (FlyException e) {
      if (e.status() == 403) {
        job.step()
            .warn("The Fly token cannot list secrets: pass --secrets-version when they change.");
      } else if (!Set.of(404, 405, 501).contains(e.status())) {
        throw e;
      }
      return Map.of();
    }
  }

  private static void reportForeign(Job job, List<Machine> foreign) {
    job.state().foreign.clear();
    foreign.stream().limit(Spec.MAX_MACHINES).forEach(it -> job.state().foreign.add(it.id()));
    if (!foreign.isEmpty()) {
      String which = Words.machines(foreign.stream().map(Machine::id).toList());
      job.step().warn("Left alone, as not Baton's, and may be serving: " + which + ".");
    }
  }

  private static Decision askForHelp(Job job, List<Inventory.Doubt> doubts) {
    String evidence =
        doubts.stream()
            .limit(5)
            .map(doubt -> "machine " + doubt.machine() + " " + doubt.fault())
            .collect(Collectors.joining("; "));
    return Decision.waitForPerson(
        "The evidence is ambiguous, so nothing was changed: "
            + evidence
            + ". Mend or destroy the machine and retry, or abort and deploy with --leave "
            + doubts.get(0).machine()
            + ".",
        Commands.retry(job.step().operationId()));
  }
}
