package dev.baton.shared.step;

import dev.baton.shared.state.Order;
import dev.baton.shared.state.Position;
import dev.baton.shared.state.Signal;
import java.time.Instant;
import java.util.Optional;

/** What the engine offers one run of one step. */
public interface StepContext {

  String operationId();

  Order order();

  Instant requestedAt();

  Position position();

  /** This worker's fence: higher than that of every earlier worker on the claim. */
  long fence();

  /** The fence of the latest worker that took over from one that may still be alive, or 0. */
  long takeoverFence();

  /** The claim's. */
  long generation();

  /** The generation of the latest commit or taking. It is lower once the plane has been resumed. */
  long granted();

  /** What the claim's latest commit granted. */
  <T> Optional<T> standing(Class<T> type);

  Optional<Signal> signal(Signal.Type type);

  default boolean signalled(Signal.Type type) {
    return signal(type).isPresent();
  }

  Instant now();

  /**
   * Nothing that this run of the step reads is older. Judge what was read at this time and not by
   * the clock, since the worker may have been paused in between.
   */
  default Instant readsAsOf() {
    return now();
  }

  /** Nothing may be sent after this, since another worker may take over soon afterwards. */
  Instant deadline();

  /** False once a step with more to do should stop and check again. */
  boolean hasTime();

  <T> Optional<T> checkpoint(Class<T> type);

  /** Sets the checkpoint. It becomes durable with the next effect or the decision. */
  void save(Object checkpoint);

  /** Makes the checkpoint durable now. A worker that has been superseded does not return. */
  void saveNow();

  /** Adds a warning to the operation, once. */
  void warn(String warning);

  Journal journal();

  Records records();

  Tasks tasks();
}
