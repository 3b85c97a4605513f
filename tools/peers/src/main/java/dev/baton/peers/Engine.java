package dev.baton.peers;

/** Runs workflows of {@link #STEPS} steps, each of which is on disk before the next begins. */
interface Engine extends AutoCloseable {
  int STEPS = 20;

  /** What a step does. Steps are numbered from 1. */
  interface Work {
    void run(String workflow, int step);
  }

  /** Starts a workflow, and returns once it has succeeded. Many threads may call it at once. */
  void run(String workflow);

  @Override
  void close();
}
