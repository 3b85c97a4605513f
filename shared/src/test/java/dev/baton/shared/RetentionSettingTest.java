package dev.baton.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RetentionSettingTest {
  @Test
  void isNinetyDaysUnlessItIsSet() {
    assertThat(Retention.from(Map.of()).period()).isEqualTo(Duration.ofDays(90));
    assertThat(of("").period()).isEqualTo(Duration.ofDays(90));
    assertThat(of("30d\r").period()).isEqualTo(Duration.ofDays(30));
  }

  @Test
  void aValueThatCouldBeMisreadIsRefused() {
    for (String text : List.of("90", "0", "59s", "-1d", "3651d", "never")) {
      assertThatThrownBy(() -> of(text))
          .isInstanceOf(Refusal.class)
          .hasMessageContainingAll("BATON_RETENTION", "from 1m to 3650d", text);
    }
  }

  private static Retention of(String text) {
    return Retention.from(Map.of("BATON_RETENTION", text));
  }
}
