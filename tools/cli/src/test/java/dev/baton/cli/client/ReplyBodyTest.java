package dev.baton.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.shared.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyBodyTest {
  private static final String DOCUMENT =
      """
      {"a": [1, -0, 3000000000, 99999999999999999999, 1.50, 1e3, true, false, null, {}, [[]]],
       "": {"é\\n": "\\ud83d\\ude00"}}\
      """;

  @Test
  void buildsTheTreeThatTheMapperDoes() throws Exception {
    assertThat(ReplyBody.parse(DOCUMENT)).isEqualTo(Json.parse(DOCUMENT));
  }

  @Test
  void takesNoPartOfADocumentForTheWhole() {
    for (int length = 0; length < DOCUMENT.length(); length++) {
      assertThat(ReplyBody.parse(DOCUMENT.substring(0, length)).isMissingNode())
          .as("%d", length)
          .isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"<html>", "{} {}", "{}]", "]", "[}", "{\"a\": 1, \"a\": 2}"})
  void refusesWhatIsNotOneDocument(String text) {
    assertThat(ReplyBody.parse(text).isMissingNode()).isTrue();
  }

  @Test
  void keepsToTheLimitOnNesting() {
    String deepest = "[".repeat(Json.MAX_DEPTH) + "]".repeat(Json.MAX_DEPTH);

    assertThat(ReplyBody.parse(deepest).isArray()).isTrue();
    assertThat(ReplyBody.parse("[" + deepest + "]").isMissingNode()).isTrue();
  }
}
