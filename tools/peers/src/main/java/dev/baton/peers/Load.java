package dev.baton.peers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps a number of workflows running, and times their steps, which do nothing else. */
final class Load implements Engine.Work {
  private final AtomicInteger named = new AtomicInteger();
  private final Map<String, Long> latest = new ConcurrentHashMap<>();
  private final List<Long> gaps = Collections.synchronizedList(new ArrayList<>());

  /**
   * One round.
   *
   * @param stepsASecond with the time to start and end each workflow
   * @param gaps the nanoseconds to each step's beginning from that of the step before it, or from
   *     the request to start
   */
  record Round(double stepsASecond, List<Long> gaps) {}

  @Override
  public void run(String workflow, int step) {
    long now = System.nanoTime();
    Long before = step == Engine.STEPS ? latest.remove(workflow) : latest.put(workflow, now);
    if (before != null) {
      gaps.add(now - before);
    }
  }

  Round apply(Engine engine, int atOnce, int workflows)
      throws InterruptedException, ExecutionException {
    gaps.clear();
    Callable<Boolean> one =
        () -> {
          String workflow = "count-" + named.incrementAndGet();
          latest.put(workflow, System.nanoTime());
          engine.run(workflow);
          return true;
        };
    ExecutorService clients = Executors.newFixedThreadPool(atOnce);
    try {
      long began = System.nanoTime();
      for (Future<Boolean> ended : clients.invokeAll(Collections.nCopies(workflows, one))) {
        ended.get();
      }
      double seconds = (System.nanoTime() - began) / 1e9;
      if (gaps.size() < workflows * Engine.STEPS) {
        throw new IllegalStateException("some steps did not run");
      }
      return new Round(workflows * Engine.STEPS / seconds, List.copyOf(gaps));
    } finally {
      clients.shutdownNow();
    }
  }
}
