package dev.baton.local.lambda;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Knows which invocations are running, so that a halt need not wait out a timeout as on Lambda. */
public final class Underway {
  private final InstantSource clock;
  private final List<Instant> beginnings = new ArrayList<>();

  public Underway(InstantSource clock) {
    this.clock = clock;
  }

  public <I, O> RequestHandler<I, O> tracking(RequestHandler<I, O> handler) {
    return (event, context) -> {
      Instant began = begin();
      try {
        return handler.handleRequest(event, context);
      } finally {
        end(began);
      }
    };
  }

  /** Whether every invocation that had begun by that moment is over. */
  public synchronized boolean hasEnded(Instant begunBy) {
    return beginnings.stream().allMatch(began -> began.isAfter(begunBy));
  }

  private synchronized Instant begin() {
    Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
    beginnings.add(now);
    return now;
  }

  private synchronized void end(Instant began) {
    beginnings.remove(began);
  }
}
