package dev.baton.simulator;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** Mixed faults at random. Each seed turns on some sorts and not others, at a rate of its own. */
public final class Chaos implements Function<Call, Optional<Fault>> {
  /** The longest that a worker is paused, or a call is on its way. */
  static final int LONGEST_DELAY_SECONDS = 150;

  private static final int[] STATUSES = {408, 409, 412, 429, 500, 502, 503, 200};

  private final RandomGenerator random;
  private final double rate;
  private final List<Sort> sorts = new ArrayList<>();

  private enum Sort {
    KILL,
    PAUSE,
    FAIL,
    LOSE_REPLY,
    LAND_LATE,
    REPEAT,
    DROP,
    ANSWER
  }

  public Chaos(RandomGenerator random) {
    this.random = random;
    this.rate = new double[] {0.005, 0.02, 0.05, 0.12}[random.nextInt(4)];
    while (sorts.size() < 2) {
      sorts.clear();
      Arrays.stream(Sort.values()).filter(unused -> random.nextInt(3) > 0).forEach(sorts::add);
    }
  }

  @Override
  public Optional<Fault> apply(Call call) {
    // Most calls are reads of the store, and the calls that change things deserve more faults.
    double chance = call.port() == Call.Port.STORE_READ ? rate / 4 : rate;
    if (random.nextDouble() >= (call.port() == Call.Port.PROVIDER ? chance * 2 : chance)) {
      return Optional.empty();
    }
    return switch (sorts.get(random.nextInt(sorts.size()))) {
      case KILL ->
          Optional.of(random.nextBoolean() ? Fault.Simple.KILL_BEFORE : Fault.Simple.KILL_AFTER);
      case PAUSE -> Optional.of(new Fault.Pause(random.nextBoolean(), upTo(LONGEST_DELAY_SECONDS)));
      case FAIL -> Optional.of(Fault.Simple.FAIL);
      case LOSE_REPLY -> Optional.of(Fault.Simple.LOSE_REPLY);
      case LAND_LATE ->
          Optional.of(new Fault.LandLate(upTo(random.nextBoolean() ? 5 : LONGEST_DELAY_SECONDS)));
      case REPEAT ->
          call.port() == Call.Port.PROVIDER ? Optional.empty() : Optional.of(Fault.Simple.REPEAT);
      case DROP ->
          call.port() == Call.Port.QUEUE ? Optional.of(Fault.Simple.DROP) : Optional.empty();
      case ANSWER -> call.port() == Call.Port.PROVIDER ? Optional.of(answer()) : Optional.empty();
    };
  }

  private Fault answer() {
    int status = STATUSES[random.nextInt(STATUSES.length)];
    boolean mayHaveApplied = status == 408 || status >= 500;
    // A 200 with a page in place of its JSON comes from a proxy that passed the call on.
    return new Fault.Answer(
        status,
        status == 200 || random.nextBoolean()
            ? "<html>upstream</html>"
            : "{\"error\":\"try later\"}",
        status == 200 || (mayHaveApplied && random.nextBoolean()));
  }

  private Duration upTo(int seconds) {
    return Duration.ofMillis(random.nextLong(seconds * 1000L));
  }
}
