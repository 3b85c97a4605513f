package dev.baton.notify;

import java.util.List;

/** Runs jobs that have nothing to do with each other, and returns when all have ended. */
@FunctionalInterface
public interface Crew {
  /** A thread for each, so that one which waits holds up no other. */
  Crew THREADS = Crew::inThreads;

  void runAll(List<Runnable> jobs);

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
