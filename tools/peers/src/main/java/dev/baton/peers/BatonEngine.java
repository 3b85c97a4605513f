package dev.baton.peers;

import dev.baton.local.lambda.Loops;
import dev.baton.local.lambda.QueueTrigger;
import dev.baton.local.lambda.Schedule;
import dev.baton.local.queue.Inbox;
import dev.baton.local.queue.MemoryQueue;
import dev.baton.local.store.SqliteStore;
import dev.baton.reaper.ReaperHandler;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.JsonLog;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.OperationView.State;
import dev.baton.shared.engine.Operations;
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
import dev.baton.standin.os.Threads;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The production engine, with the table, queue, workers and sweep that {@code baton dev} has. */
final class BatonEngine implements Engine {
  private static final OperationKind KIND = new OperationKind("count", "count", false);
  private static final int WORKERS = 8;
  private static final Duration SWEEP = Duration.ofMillis(250);

  private final SqliteStore store;
  private final Platform platform;
  private final Loops loops;
  private final Map<String, CompletableFuture<Boolean>> lastSteps = new ConcurrentHashMap<>();

  private record Count(int number, Work work) implements Step<StepContext> {
    @Override
    public String name() {
      return "step-" + number;
    }

    @Override
    public Decision run(StepContext context) {
      work.run(context.order().app(), number);
      context.save(Map.of("count", number));
      if (number == STEPS) {
        return new Decision.Finish("Counted", Json.object());
      }
      return number == STEPS - 1
          ? new Decision.Commit("Committed")
          : new Decision.Advance(null, null);
    }
  }

  BatonEngine(Path directory, Workers workers, Work work) {
    InstantSource clock = InstantSource.system();
    var log = new JsonLog(new PrintStream(OutputStream.nullOutputStream()), clock, "Baton");
    var queue = new MemoryQueue(Inbox.VISIBILITY_TIMEOUT, dead -> {});
    store = SqliteStore.open(directory.resolve("baton.db"));
    platform = new Platform(store, Map.of(KIND.queue(), queue), clock, new SecureRandom(), log);
    var runner = new StepRunner(platform, workers, List.of(workflow(work)));
    var trigger =
        new QueueTrigger(
            queue, new QueueWorker(log, runner, due -> {}, look -> {})::handle, clock, log);
    loops = new Loops(log);
    loops.start("sweeping", new Schedule(new ReaperHandler(platform), clock, SWEEP, 1));
    for (int i = 0; i < WORKERS; i++) {
      loops.start("working", trigger);
    }
  }

  @Override
  public void run(String workflow) {
    var order =
        new Order(
            KIND,
            workflow,
            "count/" + workflow,
            "benchmark",
            workflow,
            Hashes.sha256(workflow),
            Json.object(),
            List.of());
    new Starter(platform).start(order, () -> {});
    lastStep(workflow).join();
    lastSteps.remove(workflow);
    Operations operations = new Operations(platform);
    State state;
    while ((state = operations.get(order.operationId()).view().state()) == State.RUNNING) {
      Threads.pause(Duration.ofMillis(1));
    }
    if (state != State.SUCCEEDED) {
      throw new IllegalStateException(workflow + " is " + state);
    }
  }

  @Override
  public void close() {
    loops.close();
    store.close();
  }

  private Workflow<StepContext> workflow(Work work) {
    Work watched =
        (workflow, step) -> {
          work.run(workflow, step);
          if (step == STEPS) {
            lastStep(workflow).complete(true);
          }
        };
    List<Step<StepContext>> steps =
        IntStream.rangeClosed(1, STEPS)
            .<Step<StepContext>>mapToObj(number -> new Count(number, watched))
            .toList();
    return new Workflow<>(KIND, steps, List.of(), context -> context);
  }

  private CompletableFuture<Boolean> lastStep(String workflow) {
    return lastSteps.computeIfAbsent(workflow, unused -> new CompletableFuture<>());
  }
}
