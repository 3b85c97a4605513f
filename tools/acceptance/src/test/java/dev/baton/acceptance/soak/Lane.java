package dev.baton.acceptance.soak;

import java.util.List;
import java.util.Random;

/** One kind of operation, done over and over, with the traffic that must not notice. */
interface Lane extends AutoCloseable {
  /** Sets up what the rounds work on, before any fault. */
  default void open() throws Exception {}

  void round(Wave wave, Random random) throws Exception;

  /** What is there and should not be, or the reverse, going by the provider and not by Baton. */
  List<Finding> leftovers() throws Exception;

  /** How many requests have been sent. */
  default int requests() {
    return 0;
  }

  /** What came of each that failed, oldest first. */
  default List<String> failures() {
    return List.of();
  }

  /** Stops the traffic, and makes the checks that can be made only once. */
  default List<Finding> finish() throws Exception {
    close();
    return List.of();
  }

  @Override
  default void close() {}
}
