package dev.baton.costs;

import java.util.List;

/**
 * What some operations used.
 *
 * @param history keeping the items that they left for the retention, and deleting them
 */
record Cost(List<Invoked> invocations, Usage history) {
  Usage workers() {
    return Invoked.sum(invocations, Invoked::isWorker);
  }

  /** The start, and the polls of the command and of agents. */
  Usage api() {
    return Invoked.sum(invocations, Invoked::isApi);
  }

  /** The scheduled functions run anyway. */
  Usage total() {
    return workers().plus(api()).plus(history);
  }
}
