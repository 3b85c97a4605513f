package dev.baton.costs;

import java.util.List;
import java.util.function.Predicate;

/**
 * One invocation of a function, and what it used.
 *
 * @param step the first that it ran, or empty
 */
record Invoked(String function, String step, Usage usage) {
  static Usage sum(List<Invoked> invocations, Predicate<Invoked> wanted) {
    return invocations.stream().filter(wanted).map(Invoked::usage).reduce(Usage.NONE, Usage::plus);
  }

  boolean isScheduled() {
    return function.equals("reaper") || function.equals("notify");
  }

  boolean isApi() {
    return function.equals("api");
  }

  boolean isWorker() {
    return !isScheduled() && !isApi();
  }
}
