package dev.baton.shared;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Durations as people and Fly write them. */
class DurationsTest {

  @ParameterizedTest
  @CsvSource({
    "500ms, PT0.5S, 500ms",
    "90s, PT90S, 1m30s",
    "1h30m, PT90M, 1h30m",
    "3d, PT72H, 72h",
    "1m0s, PT1M, 1m",
    "1.5s, PT1.5S, 1500ms",
    "0, PT0S, 0s"
  })
  void aDurationIsReadAndWrittenBack(String text, Duration value, String written) {
    assertThat(Durations.parse(text)).contains(value);
    assertThat(Durations.format(value)).isEqualTo(written);
    assertThat(Durations.parse(written)).contains(value);
  }

  @ParameterizedTest
  @CsvSource({"PT0S, PT1S", "PT50S, PT5S", "PT1H, PT15S"})
  void aLongerWaitIsLookedAtLessOften(Duration waited, Duration pause) {
    assertThat(Durations.tenthOf(waited, Duration.ofSeconds(1), Duration.ofSeconds(15)))
        .isEqualTo(pause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "5", "-1s", "1 s", "s", "1w", "1s2", "99999999999999999999d"})
  void anythingElseIsNoDuration(String text) {
    assertThat(Durations.parse(text)).isEmpty();
  }
}
