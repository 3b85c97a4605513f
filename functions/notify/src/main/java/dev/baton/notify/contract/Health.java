package dev.baton.notify.contract;

import static java.util.Objects.requireNonNullElse;

import dev.baton.shared.attention.Topic;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a webhook's deliveries have gone.
 *
 * @param tests the latest, newest first
 * @param failures attempts in a row
 * @param retryAt nothing but a test is sent before then
 * @param dropped how many notices were given up
 */
public record Health(
    @Nullable Result last,
    List<Result> tests,
    int failures,
    @Nullable Instant failingSince,
    @Nullable Instant retryAt,
    long dropped) {
  static final Health NEW = new Health(null, List.of(), 0, null, null, 0);
  private static final int TESTS_KEPT = 5;

  /**
   * One attempt.
   *
   * @param status absent if there was no reply
   * @param detail in Baton's words: nothing of the reply's body, and of the URL only its host
   */
  public record Result(
      String notice,
      Topic type,
      Instant at,
      boolean delivered,
      @Nullable Integer status,
      String detail) {}

  /** A test that fails holds nothing back, and one that succeeds ends the pause. */
  public Health after(Result result, Instant retryIfFailed) {
    boolean test = result.type() == Topic.WEBHOOK_TEST;
    List<Result> latest =
        test
            ? Stream.concat(Stream.of(result), tests.stream()).distinct().limit(TESTS_KEPT).toList()
            : tests;
    if (result.equals(last)) {
      return this;
    }
    if (result.delivered()) {
      return new Health(result, latest, 0, null, null, dropped);
    }
    Instant since = requireNonNullElse(failingSince, result.at());
    return test
        ? new Health(result, latest, failures, failingSince, retryAt, dropped)
        : new Health(result, latest, failures + 1, since, retryIfFailed, dropped);
  }

  public Health withDropped(long total) {
    return new Health(last, tests, failures, failingSince, retryAt, Math.max(dropped, total));
  }
}
