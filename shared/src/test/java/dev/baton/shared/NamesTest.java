package dev.baton.shared;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
  @ParameterizedTest
  @ValueSource(strings = {"baton.ci.s3cret", " baton.ci.s3cret", "Bearer baton.ci.s3cret"})
  void aTokenGivenInPlaceOfItsNameIsNotRepeated(String given) {
    assertThatThrownBy(() -> Names.token(given))
        .isInstanceOf(Refusal.class)
        .hasMessageNotContaining("s3cret");
  }
}
