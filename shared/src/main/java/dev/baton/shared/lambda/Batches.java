package dev.baton.shared.lambda;

import static java.util.Objects.requireNonNullElse;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.shared.Log;
import dev.baton.shared.Names;
import dev.baton.shared.engine.Hint;
import dev.baton.shared.engine.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Handles an SQS batch one message at a time, so that one bad message fails only itself. */
public final class Batches {
  /** A step's budget, and a little for its decision. */
  private static final Duration NEEDED = Timing.STEP_BUDGET.plusSeconds(4);

  private Batches() {}

  /** Reports as failed each message that could not be handled, or that there was no time for. */
  public static SQSBatchResponse handle(
      SQSEvent event, Context context, Log log, Consumer<Hint> handler) {
    List<SQSBatchResponse.BatchItemFailure> failures = new ArrayList<>();
    Map<String, String> request = Map.of("requestId", context.getAwsRequestId());
    boolean first = true;
    for (var message : requireNonNullElse(event.getRecords(), List.<SQSEvent.SQSMessage>of())) {
      boolean hasTime = first || context.getRemainingTimeInMillis() >= NEEDED.toMillis();
      if (!hasTime || !log.within(request, () -> handled(message, log, handler))) {
        failures.add(new SQSBatchResponse.BatchItemFailure(message.getMessageId()));
      }
      first = false;
    }
    return new SQSBatchResponse(failures);
  }

  private static boolean handled(SQSEvent.SQSMessage message, Log log, Consumer<Hint> handler) {
    String name = "message " + Names.quote(String.valueOf(message.getMessageId()));
    Hint hint;
    try {
      hint = Hint.decode(message.getBody());
    } catch (RuntimeException e) {
      log.failure(name, e);
      return false;
    }
    return log.within(
        subjectOf(hint),
        () -> {
          try {
            handler.accept(hint);
            return true;
          } catch (RuntimeException e) {
            log.failure(name, e);
            return false;
          }
        });
  }

  private static Map<String, String> subjectOf(Hint hint) {
    return hint instanceof Hint.StepDue step
        ? Map.of("operation", step.operation(), "resource", step.resource())
        : Map.of();
  }
}
