package dev.baton.shared.engine;

import dev.baton.shared.step.Decision;
import java.time.Duration;

/**
 * What came of running a step once.
 *
 * @param failed whether the step threw, and the decision is the engine's
 * @param excused whether Baton's own table or queue failed it, which costs the step no patience
 */
record Attempt(Decision decision, Duration took, boolean failed, boolean excused) {
  Attempt(Decision decision, Duration took, boolean failed) {
    this(decision, took, failed, false);
  }

  /** For when a person acted while the step ran: what the step saw is too old to wait on. */
  Attempt notWaiting() {
    return decision instanceof Decision.WaitForPerson
        ? new Attempt(Decision.progressed(Duration.ZERO, "Trying again"), took, false)
        : this;
  }

  /** For when a box reported while the step ran: there is nothing to wait for any more. */
  Attempt atOnce() {
    return decision instanceof Decision.CheckAgain again && !failed
        ? new Attempt(
            new Decision.CheckAgain(Duration.ZERO, again.note(), again.progressed()), took, false)
        : notWaiting();
  }
}
