package dev.baton.acceptance.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.shared.Json;
import java.io.IOException;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A clean soak means something only if its checks can fire. */
class ChecksTest {

  @Test
  void aLostWriteAndADoubledOneAreFound() {
    assertThat(Checks.writes(List.of("a", "b"), List.of("b", "a", "unacknowledged"))).isEmpty();
    assertThat(Checks.writes(List.of("a", "b"), List.of("b", "b")))
        .map(Finding::what)
        .containsExactly("a is lost", "b is stored twice");
  }

  @Test
  void aMachineThatIsLeftOverOrCordonedIsFound() throws IOException {
    var app = Json.parse("{\"release\": {\"machines\": [{\"id\": \"a\"}, {\"id\": \"b\"}]}}");
    var atFly =
        Json.parse(
            """
            [{"id": "a", "state": "started"}, {"id": "b", "state": "started", "cordoned": true},
             {"id": "c", "state": "stopped"}, {"id": "d", "state": "destroyed"}]
            """);
    assertThat(Checks.machines(app, atFly))
        .map(Finding::what)
        .containsExactly(
            "machine b cordoned is left over",
            "machine c stopped is left over",
            "machine b started is missing");
  }

  @Test
  void anOperationThatHasNotEndedIsFound() throws IOException {
    var listing =
        Json.parse(
            """
            {"operations": [{"kind": "move", "id": "op-1", "state": "waiting", "step": "seal"},
                            {"kind": "move", "id": "op-2", "state": "failed"}]}
            """);
    assertThat(Checks.atRest(listing))
        .map(Finding::what)
        .containsExactly("move op-1 is waiting at seal");
  }

  @Test
  void aSteadyRiseIsALeakAndAWarmUpABurstOrALullIsNot() {
    assertThat(Checks.growth(threads(wave -> 20 + 3L * wave)))
        .map(Finding::what)
        .containsExactly("plane: threads rose from 38 to 50");
    assertThat(Checks.growth(threads(wave -> Math.min(20 + 10L * wave, 50)))).isEmpty();
    assertThat(Checks.growth(threads(wave -> wave == 10 ? 90 : 20))).isEmpty();
    assertThat(Checks.growth(threads(wave -> wave == 5 ? 23 : 33))).isEmpty();
    assertThat(Checks.growth(threads(wave -> wave == 10 ? 23 : 20 + 3L * wave))).hasSize(1);
  }

  private static List<Vitals> threads(IntToLongFunction count) {
    return IntStream.range(0, 12)
        .mapToObj(wave -> new Vitals("plane", 1, 1000, count.applyAsLong(wave), 10))
        .toList();
  }
}
