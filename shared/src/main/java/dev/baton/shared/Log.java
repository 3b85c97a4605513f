package dev.baton.shared;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Where a function reports to its operators. Messages hold no secret and no item's content. */
@FunctionalInterface
public interface Log {

  /** A warning is a fault that Baton expects and recovers from; an error needs looking at. */
  enum Level {
    INFO,
    WARNING,
    ERROR
  }

  void write(Level level, String message);

  default void info(String message) {
    write(Level.INFO, message);
  }

  /** Reports a failure: a warning if a service was at fault, an error if Baton was. */
  default void failure(String doing, RuntimeException failure) {
    if (failure instanceof TransientFailure) {
      write(Level.WARNING, doing + ": " + failure.getMessage());
    } else if (failure instanceof Unreadable) {
      write(Level.ERROR, doing + ": " + failure.getMessage());
    } else {
      // Only the type and the place: the message of an unforeseen exception could hold anything.
      List<StackTraceElement> frames = Arrays.stream(failure.getStackTrace()).limit(8).toList();
      write(Level.ERROR, doing + ": " + failure.getClass().getName() + " at " + frames);
    }
  }

  /** Notes routine work for whoever searches the log later. Only a JSON log keeps it. */
  default void event(String message, Supplier<Map<String, ?>> fields) {}

  /** Publishes counts. Only a JSON log keeps them. */
  default void metrics(Map<Metric, Integer> values) {}

  /**
   * Does some work. A JSON log adds these fields to each line that this thread writes meanwhile.
   */
  default <T> T within(Map<String, ?> fields, Supplier<T> work) {
    return work.get();
  }

  /**
   * Writes each message as a JSON document on a line.
   *
   * @deprecated Use {@link JsonLog}, which keeps events and metrics too.
   */
  @Deprecated
  static Log json(PrintStream out) {
    return (level, message) ->
        out.println(Json.object().put("level", level.name()).put("message", message));
  }
}
