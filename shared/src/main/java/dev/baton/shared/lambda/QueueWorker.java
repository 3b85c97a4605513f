package dev.baton.shared.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.shared.Log;
import dev.baton.shared.engine.Hint;
import dev.baton.shared.engine.StepRunner;
import dev.baton.shared.health.Probes;
import java.util.function.Consumer;

/**
 * What every kind's function does with its queue: each hint goes to the part that it is for.
 *
 * @param due attends to a record that the sweeper has found due
 * @param look observes a subject
 */
public record QueueWorker(
    Log log, StepRunner runner, Consumer<Hint.RecordDue> due, Consumer<String> look) {

  public SQSBatchResponse handle(SQSEvent event, Context context) {
    return Batches.handle(event, context, log, this::dispatch);
  }

  private void dispatch(Hint hint) {
    if (hint instanceof Hint.StepDue step) {
      runner.run(step);
    } else if (!Probes.isProbe(hint) && runner.isHalted()) {
      log.info("dropped a hint, since the control plane is halted");
    } else if (hint instanceof Hint.RecordDue record) {
      due.accept(record);
    } else if (hint instanceof Hint.Look asked) {
      look.accept(asked.subject());
    }
  }
}
