package dev.baton.notify;

import dev.baton.shared.Log;
import java.util.List;
import java.util.Map;

/** Runs jobs that have nothing to do with each other, and returns when all have ended. */
@FunctionalInterface
public interface Crew {
  /** A thread for each, so that one which waits holds up no other. */
  Crew THREADS = Crew::inThreads;

  void runAll(List<Runnable> jobs);

  /** The same crew, with these fields on each line that a job logs, whichever thread runs it. */
  default Crew within(Log log, Map<String, ?> fields) {
    return jobs ->
        runAll(jobs.stream().<Runnable>map(job -> () -> runWithin(log, fields, job)).toList());
  }

  private static void runWithin(Log log, Map<String, ?> fields, Runnable job) {
    log.within(
        fields,
        () -> {
          job.run();
          return true;
        });
  }

  private static void inThreads(List<Runnable> jobs) {
    List<Thread> threads = jobs.stream().map(job -> new Thread(job, "courier")).toList();
    threads.forEach(Thread::start);
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException e) {
      threads.forEach(Thread::interrupt);
      Thread.currentThread().interrupt();
    }
  }
}
