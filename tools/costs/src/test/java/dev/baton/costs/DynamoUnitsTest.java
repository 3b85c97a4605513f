package dev.baton.costs;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class DynamoUnitsTest {
  private static final Map<String, AttributeValue> ABSENT = Map.of();

  @Test
  void anItemIsItsNamesAndValuesInUtf8() {
    // 2 + 5 bytes of text, and 1 + 4 for five significant digits.
    assertThat(DynamoUnits.size(Map.of("pk", fromS("café"), "n", fromN("1234500")))).isEqualTo(12);
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 1", "1024, 1, 1", "1025, 2, 1", "4096, 4, 1", "4097, 5, 2", "10240, 10, 3"})
  void writesRoundUpToOneKilobyteAndReadsToFour(int bytes, double writes, double reads) {
    assertThat(writeUnits(ABSENT, ofSize(bytes), true)).isEqualTo(writes);
    assertThat(readUnits(List.of(ofSize(bytes)), true)).isEqualTo(reads);
    assertThat(readUnits(List.of(ofSize(bytes)), false)).isEqualTo(reads / 2);
  }

  @Test
  void aPageIsRoundedOnceAndAnEmptyOneIsNotFree() {
    assertThat(readUnits(List.of(ofSize(1500), ofSize(1500), ofSize(1500)), true)).isEqualTo(2);
    assertThat(readUnits(List.of(), true)).isEqualTo(1);
    assertThat(readUnits(List.of(), false)).isEqualTo(0.5);
  }

  @Test
  void aWritePaysForTheLargerItem() {
    assertThat(writeUnits(ofSize(3000), ofSize(10), true)).isEqualTo(3);
    assertThat(writeUnits(ofSize(3000), ABSENT, true)).isEqualTo(3);
    assertThat(writeUnits(ofSize(10), ofSize(3000), false)).isEqualTo(3);
  }

  @Test
  void theIndexIsWrittenOnlyWhenItsEntryChanges() {
    assertThat(writeUnits(ABSENT, due(1, "a"), true)).isEqualTo(2);
    assertThat(writeUnits(due(1, "a"), due(1, "b"), true)).isEqualTo(1);
    assertThat(writeUnits(due(1, "a"), due(2, "a"), true)).isEqualTo(3);
    assertThat(writeUnits(due(1, "a"), due(2, "a"), false)).isEqualTo(1);
    assertThat(writeUnits(due(1, "a"), ofSize(10), true)).isEqualTo(2);
  }

  private static Map<String, AttributeValue> ofSize(int bytes) {
    return Map.of("b", fromS("x".repeat(bytes - 1)));
  }

  private static Map<String, AttributeValue> due(int at, String body) {
    return Map.of(
        "pk", fromS("p"), "dueShard", fromN("0"), "dueAt", fromN("" + at), "body", fromS(body));
  }

  private static double readUnits(List<Map<String, AttributeValue>> items, boolean consistent) {
    return DynamoUnits.read(items, consistent).get(Unit.READ_UNIT);
  }

  private static double writeUnits(
      Map<String, AttributeValue> before, Map<String, AttributeValue> after, boolean applied) {
    return DynamoUnits.write(before, after, applied).get(Unit.WRITE_UNIT);
  }
}
