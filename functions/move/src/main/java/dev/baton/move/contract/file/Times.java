package dev.baton.move.contract.file;

import dev.baton.shared.Durations;
import dev.baton.shared.jsonc.Field;
import dev.baton.shared.jsonc.Fields;
import java.time.Duration;
import java.util.Optional;

/** Reads how often to save an instance's data, and how much of it to keep for how long. */
final class Times {
  private static final String OFF = "off";
  private static final Duration LONGEST = Duration.ofDays(90);
  private static final Duration SNAPSHOT_EVERY = Duration.ofHours(1);
  private static final int KEPT = 24;
  private static final int MAX_KEPT = 100;

  private Times() {}

  /** Returns empty for "off". */
  static Optional<Duration> snapshotEvery(Fields top) {
    Field field = top.optional("snapshotEvery").orElse(null);
    if (field == null) {
      return Optional.of(SNAPSHOT_EVERY);
    }
    String text = textOf(field);
    return text.equals(OFF)
        ? Optional.empty()
        : within(text, Duration.ofSeconds(1))
            .or(() -> field.refuse("must be \"off\" or a duration from 1s to 90d, such as \"5m\""));
  }

  static int keepSnapshots(Fields top) {
    return top.optional("keepSnapshots").flatMap(it -> it.wholeNumber(1, MAX_KEPT)).orElse(KEPT);
  }

  static Duration retain(Fields top) {
    return top.optional("retain")
        .flatMap(
            field ->
                within(textOf(field), Duration.ZERO)
                    .or(() -> field.refuse("must be a duration from 0s to 90d, such as \"3d\"")))
        .orElse(Duration.ofDays(3));
  }

  private static String textOf(Field field) {
    return field.isText() ? field.text().orElseThrow() : "";
  }

  private static Optional<Duration> within(String text, Duration least) {
    return Durations.parse(text)
        .filter(it -> it.compareTo(least) >= 0 && it.compareTo(LONGEST) <= 0);
  }
}
