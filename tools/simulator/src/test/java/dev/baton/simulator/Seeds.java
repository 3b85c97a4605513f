package dev.baton.simulator;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Plays a story once for each seed. {@code -Dbaton.seed=N} replays one; {@code -Dbaton.seeds} sets
 * how many are played, and {@code -Dbaton.from} the first.
 */
public final class Seeds {
  private static final int NAMED = 200;

  private Seeds() {}

  /** Whether only one is played, so that a test cannot expect to see every ending. */
  public static boolean isReplay() {
    return Long.getLong("baton.seed") != null;
  }

  public static void each(int usual, LongConsumer story) {
    collect(
        usual,
        seed -> {
          story.accept(seed);
          return List.of();
        });
  }

  /** Returns what the stories tell. A failure stops no other seed, and all are named at the end. */
  public static <T> List<T> collect(int usual, LongFunction<List<T>> story) {
    ConcurrentSkipListMap<Long, Throwable> failures = new ConcurrentSkipListMap<>();
    List<T> told =
        chosen(usual).parallel().boxed().flatMap(seed -> play(story, seed, failures)).toList();
    if (!failures.isEmpty()) {
      StringBuilder message = new StringBuilder("seeds that failed: " + failures.size());
      failures.entrySet().stream().limit(NAMED).forEach(it -> message.append(headline(it)));
      throw new Violation(message.toString(), failures.firstEntry().getValue());
    }
    return told;
  }

  private static LongStream chosen(int usual) {
    long first = Long.getLong("baton.seed", Long.getLong("baton.from", 1));
    return LongStream.range(
        first, first + (isReplay() ? 1 : Integer.getInteger("baton.seeds", usual)));
  }

  private static <T> Stream<T> play(
      LongFunction<List<T>> story, long seed, Map<Long, Throwable> failures) {
    try {
      return story.apply(seed).stream();
    } catch (AssertionError | RuntimeException failure) {
      failures.put(seed, failure);
      return Stream.empty();
    }
  }

  private static String headline(Map.Entry<Long, Throwable> failure) {
    String said = String.valueOf(failure.getValue().getMessage()).replaceAll("\\s+", " ").strip();
    return "\n%d: %.300s".formatted(failure.getKey(), said);
  }
}
