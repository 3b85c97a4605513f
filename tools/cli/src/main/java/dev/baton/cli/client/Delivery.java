package dev.baton.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.output.Output;
import dev.baton.shared.Durations;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.UUID;

/** Gets one call through, sending it again for as long as that makes sense. */
final class Delivery {
  private static final Duration TO_CONNECT = Duration.ofSeconds(2);
  private static final Duration TO_READ = Duration.ofSeconds(15);
  private static final Duration TO_WRITE = Duration.ofMinutes(1);

  /** Longer than a clean-up that waits out the longest stop timeout. */
  private static final Duration WHILE_BUSY = Duration.ofMinutes(7);

  private static final Duration SHORTEST_TRY = Duration.ofSeconds(5);
  private static final Duration LONGEST_TRY = Duration.ofSeconds(30);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

  private final Transport transport;
  private final Output output;
  private final Time time;
  private final Call call;
  private final Set<Setback.Kind> met = EnumSet.noneOf(Setback.Kind.class);

  Delivery(Transport transport, Output output, Time time, Call call) {
    this.transport = transport;
    this.output = output;
    this.time = time;
    // With a key, the audit can tell this call's repeats from the same command given again.
    this.call =
        call.key() != null || call.method().equals("GET")
            ? call
            : new Call(
                call.method(),
                call.path(),
                call.body(),
                UUID.randomUUID().toString(),
                call.expected());
  }

  JsonNode complete(Deadline deadline) {
    Duration patience = call.method().equals("GET") ? TO_READ : TO_WRITE;
    Deadline connecting = Deadline.after(TO_CONNECT, time);
    Deadline trying = Deadline.after(patience, time);
    Deadline busy = deadline.orAfter(WHILE_BUSY);
    Duration pause = FIRST_PAUSE;
    while (true) {
      try {
        Duration allowed = trying.left(SHORTEST_TRY, deadline.left(SHORTEST_TRY, LONGEST_TRY));
        return transport.send(call, allowed);
      } catch (Setback setback) {
        announce(setback);
        Deadline limit = hasConnected() ? trying : connecting;
        if (setback.kind() == Setback.Kind.BUSY) {
          trying = Deadline.after(patience, time);
          limit = busy;
        }
        if (limit.hasPassed() || deadline.hasPassed()) {
          throw setback.failure();
        }
        limit.sleep(deadline.left(Duration.ZERO, pause));
        pause = Durations.doubled(pause, 1, LONGEST_PAUSE);
      }
    }
  }

  /** Whether a try that got no clear answer may have been acted on. */
  boolean isInDoubt() {
    return met.contains(Setback.Kind.UNCERTAIN);
  }

  private boolean hasConnected() {
    return met.stream().anyMatch(kind -> kind != Setback.Kind.NOT_CONNECTED);
  }

  private void announce(Setback setback) {
    if (met.add(setback.kind()) && setback.kind() != Setback.Kind.NOT_CONNECTED) {
      String why =
          setback.kind() == Setback.Kind.BUSY ? "Waiting for its turn:  " : "Trying again: ";
      output.note(why + setback.failure().getMessage());
    }
  }
}
