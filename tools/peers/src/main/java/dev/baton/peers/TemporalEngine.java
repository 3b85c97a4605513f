package dev.baton.peers;

import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityOptions;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.common.RetryOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * A client and a worker of Temporal's Java SDK. Each step is an activity: the result of a local
 * activity is not on disk before the next begins.
 */
final class TemporalEngine implements Engine {
  private static final String QUEUE = "count";
  private static final int POLLERS = 8;

  private final WorkflowServiceStubs service;
  private final WorkflowClient client;
  private final WorkerFactory workers;

  /** The workflow. */
  @WorkflowInterface
  public interface Counting {
    @WorkflowMethod
    int count(String name);
  }

  /** Its step. */
  @ActivityInterface
  public interface Counter {
    int step(String name, int number);
  }

  /** {@code timeout} is how long Temporal waits for a silent worker before it asks another. */
  TemporalEngine(int port, Duration timeout, Work work) {
    service =
        WorkflowServiceStubs.newServiceStubs(
            WorkflowServiceStubsOptions.newBuilder().setTarget("127.0.0.1:" + port).build());
    client = WorkflowClient.newInstance(service);
    workers = WorkerFactory.newInstance(client);
    Duration sticky = Duration.ofSeconds(Math.min(5, timeout.toSeconds()));
    Worker worker =
        workers.newWorker(
            QUEUE,
            WorkerOptions.newBuilder()
                .setMaxConcurrentWorkflowTaskPollers(POLLERS)
                .setMaxConcurrentActivityTaskPollers(POLLERS)
                .setStickyQueueScheduleToStartTimeout(sticky)
                .build());
    worker.registerWorkflowImplementationFactory(Counting.class, () -> new Steps(timeout));
    worker.registerActivitiesImplementations(new Step(work));
    workers.start();
  }

  @Override
  public void run(String workflow) {
    var options = WorkflowOptions.newBuilder().setTaskQueue(QUEUE).setWorkflowId(workflow).build();
    int counted = client.newWorkflowStub(Counting.class, options).count(workflow);
    if (counted != STEPS) {
      throw new IllegalStateException(workflow + " counted to " + counted);
    }
  }

  @Override
  public void close() {
    workers.shutdownNow();
    workers.awaitTermination(10, TimeUnit.SECONDS);
    service.shutdownNow();
  }

  private record Steps(Duration timeout) implements Counting {
    @Override
    public int count(String name) {
      var soon = RetryOptions.newBuilder().setInitialInterval(Duration.ofMillis(100)).build();
      Counter counter =
          Workflow.newActivityStub(
              Counter.class,
              ActivityOptions.newBuilder()
                  .setStartToCloseTimeout(timeout)
                  .setRetryOptions(soon)
                  .build());
      int counted = 0;
      while (counted < STEPS) {
        counted = counter.step(name, counted + 1);
      }
      return counted;
    }
  }

  private record Step(Work work) implements Counter {
    @Override
    public int step(String name, int number) {
      work.run(name, number);
      return number;
    }
  }
}
