package dev.baton.acceptance.soak;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * One round of every kind of operation, and the faults that strike meanwhile.
 *
 * @param seed decides what each kind does in it
 */
record Wave(int number, long seed, List<Fault> faults) {
  /** Longer than a worker's lease and a message's visibility. */
  static final Duration STALL = Duration.ofSeconds(45);

  /** What is done to a process. */
  enum Blow {
    KILL,
    PAUSE
  }

  /** Strikes some time after the fault before it, and keeps its victim away for a while. */
  record Fault(Duration after, Blow blow, String victim, Duration away) {
    @Override
    public String toString() {
      return "%s %s %.1f s"
          .formatted(blow.name().toLowerCase(Locale.ROOT), victim, away.toMillis() / 1000.0);
    }
  }

  /** The seed and the number decide all of it, but that without {@code kills} each is a pause. */
  static Wave plan(long seed, int number, boolean kills) {
    var random = new SplittableRandom(seed * 1_000_003 + number);
    long own = random.nextLong();
    if (random.nextInt(10) == 0) {
      return new Wave(
          number, own, List.of(new Fault(upTo(5, random), Blow.PAUSE, victim(random), STALL)));
    }
    List<Fault> faults = new ArrayList<>();
    for (int left = random.nextInt(2, 5); left > 0; left--) {
      Blow blow = random.nextInt(4) > 0 && kills ? Blow.KILL : Blow.PAUSE;
      faults.add(
          new Fault(
              upTo(4, random), blow, victim(random), upTo(blow == Blow.KILL ? 2 : 6, random)));
    }
    return new Wave(number, own, faults);
  }

  /** A move's pause lasts until Baton is back, and a router holds a request for only 40 s. */
  boolean allowsAMove() {
    return faults.stream().noneMatch(it -> it.away().equals(STALL));
  }

  private static String victim(SplittableRandom random) {
    return random.nextBoolean() ? Estate.PLANE : Estate.BOXES.get(random.nextInt(2));
  }

  private static Duration upTo(int seconds, SplittableRandom random) {
    return Duration.ofMillis(random.nextInt(seconds * 1000));
  }
}
