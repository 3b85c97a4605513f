package dev.baton.shared;

import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them: {@code 500ms}, {@code 1.5s}, {@code 1h30m}, {@code 3d}. */
public final class Durations {
  private static final int MAX_LENGTH = 40;
  private static final Duration MAX = Duration.ofDays(3650);
  private static final Pattern PART =
      Pattern.compile("(\\d+(?:\\.\\d*)?|\\.\\d+)(ns|us|\u00b5s|ms|s|m|h|d)");

  private Durations() {}

  /** Returns empty unless the whole text is a duration of at most ten years. */
  public static Optional<Duration> parse(String text) {
    if (text.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    if (text.isEmpty() || text.length() > MAX_LENGTH) {
      return Optional.empty();
    }
    double nanos = 0;
    Matcher part = PART.matcher(text);
    for (int at = 0; at < text.length(); at = part.end()) {
      if (!part.region(at, text.length()).lookingAt()) {
        return Optional.empty();
      }
      nanos += Double.parseDouble(part.group(1)) * nanosOf(part.group(2));
    }
    return nanos > (double) MAX.toNanos()
        ? Optional.empty()
        : Optional.of(Duration.ofNanos(Math.round(nanos)));
  }

  /** Writes whole milliseconds in a form that both {@link #parse} and Fly read. */
  public static String format(Duration duration) {
    if (duration.toMillisPart() != 0) {
      return duration.toMillis() + "ms";
    }
    String text =
        part(duration.toHours(), "h")
            + part(duration.toMinutesPart(), "m")
            + part(duration.toSecondsPart(), "s");
    return text.isEmpty() ? "0s" : text;
  }

  public static Duration min(Duration one, Duration other) {
    return one.compareTo(other) < 0 ? one : other;
  }

  public static Duration max(Duration one, Duration other) {
    return one.compareTo(other) > 0 ? one : other;
  }

  /** Returns the value, moved into the range if it lies outside. */
  public static Duration clamp(Duration value, Duration least, Duration most) {
    return value.compareTo(least) < 0 ? least : min(value, most);
  }

  /** A back-off: {@code first}, doubled that often (ten times at most), up to {@code most}. */
  public static Duration doubled(Duration first, int times, Duration most) {
    return clamp(first.multipliedBy(1L << Math.min(times, 10)), first, most);
  }

  /** The pause before the next look, which adds at most a tenth to a long wait. */
  public static Duration tenthOf(Duration waited, Duration least, Duration most) {
    return clamp(waited.dividedBy(10), least, most);
  }

  private static String part(long amount, String unit) {
    return amount == 0 ? "" : amount + unit;
  }

  private static double nanosOf(String unit) {
    return switch (unit) {
      case "ns" -> 1;
      case "ms" -> 1e6;
      case "s" -> 1e9;
      case "m" -> 60e9;
      case "h" -> 3600e9;
      case "d" -> 86400e9;
      default -> 1e3;
    };
  }
}
