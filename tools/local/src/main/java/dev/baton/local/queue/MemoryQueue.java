package dev.baton.local.queue;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.shared.queue.DeadLetters;
import dev.baton.shared.queue.Queue;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A queue in this process, on real time, that does not round delays. Safe for many threads. Its
 * messages die with the process, which the sweep makes up for.
 */
public final class MemoryQueue implements Queue, Inbox {
  private final DelayQueue<Held> messages = new DelayQueue<>();
  private final AtomicLong sent = new AtomicLong();
  private final AtomicLong dead = new AtomicLong();
  private final Duration visibilityTimeout;
  private final Consumer<Delivery> deadLetters;

  /**
   * Makes an empty queue.
   *
   * @param deadLetters given, on a receiver's thread, the last delivery of a message that has
   *     returned {@link #MAX_RECEIVES} times
   */
  public MemoryQueue(Duration visibilityTimeout, Consumer<Delivery> deadLetters) {
    this.visibilityTimeout = visibilityTimeout;
    this.deadLetters = deadLetters;
  }

  @Override
  public void send(String body, Duration delay) {
    messages.add(new Held(sent.incrementAndGet(), body, 0, nanosAfter(delay)));
  }

  @Override
  public List<Delivery> receive(Duration wait) throws InterruptedException {
    long deadline = nanosAfter(wait);
    while (true) {
      Held message = messages.poll(deadline - System.nanoTime(), NANOSECONDS);
      if (message == null) {
        return List.of();
      }
      if (message.receives() < MAX_RECEIVES) {
        Held hidden = message.receivedUntil(nanosAfter(visibilityTimeout));
        messages.add(hidden);
        return List.of(hidden.delivery());
      }
      dead.incrementAndGet();
      deadLetters.accept(message.delivery());
    }
  }

  @Override
  public void acknowledge(Delivery delivery) {
    messages.removeIf(message -> message.receipt().equals(delivery.receipt()));
  }

  @Override
  public Optional<DeadLetters> deadLetters() {
    return Optional.of(new DeadLetters(dead.get(), null));
  }

  private static long nanosAfter(Duration delay) {
    Duration bounded = delay.compareTo(MAX_DELAY) > 0 ? MAX_DELAY : delay;
    return System.nanoTime() + (bounded.isNegative() ? 0 : bounded.toNanos());
  }

  private record Held(long number, String body, int receives, long visibleAtNanos)
      implements Delayed {

    Held receivedUntil(long nanos) {
      return new Held(number, body, receives + 1, nanos);
    }

    String receipt() {
      return number + "/" + receives;
    }

    Delivery delivery() {
      return new Delivery("message-" + number, body, receipt(), receives);
    }

    @Override
    public long getDelay(TimeUnit unit) {
      return unit.convert(visibleAtNanos - System.nanoTime(), NANOSECONDS);
    }

    @Override
    public int compareTo(Delayed delayed) {
      Held other = (Held) delayed;
      int byTime = Long.signum(visibleAtNanos - other.visibleAtNanos);
      return byTime != 0 ? byTime : Long.compare(number, other.number);
    }
  }
}
