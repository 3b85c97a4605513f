package dev.baton.costs;

import dev.baton.deploy.contract.Kinds;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.engine.StepRunner;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.lambda.QueueWorker;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.shared.step.StepContext;
import dev.baton.shared.step.Workflow;
import dev.baton.simulator.World;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An operation whose 20 steps only save a number, which is what another engine's price for a step
 * buys. It takes the place of the deploy function.
 */
final class EmptySteps {
  private static final int STEPS = 20;
  private static final OperationKind KIND = new OperationKind("count", Kinds.QUEUE, false);

  private final World world;
  private final Platform platform;

  private record Count(int number, boolean told) implements Step<StepContext> {
    @Override
    public String name() {
      return "step-" + number;
    }

    @Override
    public Decision run(StepContext context) {
      context.save(Map.of("count", number));
      if (number == STEPS) {
        return new Decision.Finish("Counted", Json.object());
      }
      if (number == STEPS - 1) {
        return new Decision.Commit("Committed");
      }
      return new Decision.Advance(null, told ? "Counted to " + number : null);
    }
  }

  /** {@code told} has each step add a line to the timeline. */
  EmptySteps(World world, boolean told) {
    this.world = world;
    this.platform = world.platform();
    List<Step<StepContext>> steps =
        IntStream.rangeClosed(1, STEPS)
            .<Step<StepContext>>mapToObj(n -> new Count(n, told))
            .toList();
    var workflow = new Workflow<>(KIND, steps, List.of(), context -> context);
    var runner = new StepRunner(platform, Workers.ANONYMOUS, List.of(workflow));
    world.plug(
        KIND.queue(), new QueueWorker(platform.log(), runner, due -> {}, look -> {})::handle);
  }

  /** Starts one as the API would, and runs until it has ended. */
  void run() {
    String key = platform.newId();
    var order =
        new Order(
            KIND, "app", "count/app", "team", key, Hashes.sha256(key), Json.object(), List.of());
    Runnable start =
        () ->
            platform
                .log()
                .within(
                    Map.of("requestId", key), () -> new Starter(platform).start(order, () -> {}));
    world.spawn("api", start, () -> {});
    world.runUntil("its end", () -> world.claims().outcome(order.operationId()).isPresent());
  }
}
