package dev.baton.simulator;

import static java.util.Objects.requireNonNull;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.shared.Durations;
import dev.baton.shared.lambda.Invocation;
import dev.baton.shared.queue.DeadLetters;
import dev.baton.shared.queue.Queue;
import dev.baton.shared.queue.QueueException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A standard SQS queue and its Lambda mapping: whole-second delays, no order, and redelivery. */
final class FaultyQueue implements Queue {
  private static final Duration VISIBILITY = Duration.ofSeconds(40);
  private static final int MAX_RECEIVES = 5;

  private final World world;
  private final String name;
  private @Nullable RequestHandler<SQSEvent, SQSBatchResponse> handler;
  private int dead;

  FaultyQueue(World world, String name) {
    this.world = world;
    this.name = name;
  }

  void feed(RequestHandler<SQSEvent, SQSBatchResponse> function) {
    handler = function;
  }

  @Override
  public void send(String body, Duration delay) {
    world.checkText("a message", body);
    long millis = Durations.clamp(delay, Duration.ZERO, MAX_DELAY).toMillis();
    Duration hidden = Duration.ofSeconds((millis + 999) / 1000);
    world
        .wire()
        .call(
            Call.Port.QUEUE,
            "send " + name,
            body,
            new Wire.Target<Boolean>() {
              @Override
              public Boolean apply(String actor) {
                deliver(body, hidden.plusMillis(world.random().nextLong(5, 60)), 1);
                return true;
              }

              @Override
              public Boolean unanswered(boolean sent) {
                throw new QueueException("the queue did not answer");
              }

              @Override
              public Boolean answer(Fault.Answer answer) {
                return true;
              }

              @Override
              public @Nullable String describe(Boolean result) {
                return null;
              }
            });
  }

  @Override
  public Optional<DeadLetters> deadLetters() {
    return Optional.of(new DeadLetters(dead, null));
  }

  private void deliver(String body, Duration after, int receive) {
    if (receive > MAX_RECEIVES) {
      dead++;
      world.trace().add(name, "dead letter");
      return;
    }
    Runnable again = () -> deliver(body, VISIBILITY, receive + 1);
    world.scheduler().after(after, () -> world.spawn(name, () -> invoke(body, again), again));
  }

  private void invoke(String body, Runnable again) {
    SQSEvent.SQSMessage message = new SQSEvent.SQSMessage();
    message.setMessageId("message");
    message.setBody(body);
    SQSEvent event = new SQSEvent();
    event.setRecords(List.of(message));
    SQSBatchResponse reply =
        requireNonNull(handler).handleRequest(event, new Invocation(world.scheduler()));
    if (!reply.getBatchItemFailures().isEmpty()) {
      again.run();
    }
  }
}
