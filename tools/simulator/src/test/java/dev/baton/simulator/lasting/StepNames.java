package dev.baton.simulator.lasting;

import dev.baton.capacity.survey.Survey;
import dev.baton.deploy.contract.Kinds;
import dev.baton.deploy.steps.Workflows;
import dev.baton.move.drain.Drain;
import dev.baton.shared.Lists;
import dev.baton.shared.Platform;
import dev.baton.shared.step.Workflow;
import dev.baton.simulator.MemoryStore;
import dev.baton.simulator.Scheduler;
import dev.baton.terraform.reap.Reap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Every name under which a claim can hold an operation. */
final class StepNames {
  private StepNames() {}

  /** Lines of a kind and a step. No step is run, so the workflows are given no provider. */
  static List<String> today() {
    Platform platform =
        new Platform(
            new MemoryStore(), Map.of(), new Scheduler(), new Random(1), (level, text) -> {});
    List<Workflow<?>> all = new ArrayList<>();
    all.add(Workflows.deploy(Kinds.DEPLOY, null));
    all.add(Workflows.deploy(Kinds.ROLLBACK, null));
    all.add(Workflows.cleanup(null));
    all.addAll(dev.baton.bundle.steps.Workflows.all(platform, null));
    all.addAll(dev.baton.move.steps.Workflows.all(platform, null, null));
    all.add(Drain.workflow(platform, null));
    all.addAll(dev.baton.terraform.steps.Workflows.all(platform, null, null));
    all.add(Reap.workflow(platform, null, null));
    all.addAll(dev.baton.capacity.steps.Workflows.all(platform, null));
    all.add(new Survey(platform, null).workflow());
    return all.stream().flatMap(it -> names(it).stream()).sorted().toList();
  }

  private static <C> List<String> names(Workflow<C> workflow) {
    return Lists.concat(workflow.steps(), workflow.undo()).stream()
        .map(step -> workflow.kind().name() + " " + step.name())
        .toList();
  }
}
