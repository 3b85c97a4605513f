package dev.baton.costs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.shared.aws.TableLayout;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** DynamoDB's documented arithmetic, for strings and numbers. An absent item is an empty map. */
final class DynamoUnits {
  private static final int WRITE_BYTES = 1024;
  private static final int READ_BYTES = 4096;
  private static final int STORAGE_OVERHEAD = 100;
  private static final List<String> PROJECTED =
      List.of(TableLayout.PARTITION, TableLayout.SORT, TableLayout.DUE_SHARD, TableLayout.DUE_AT);

  private DynamoUnits() {}

  static int size(Map<String, AttributeValue> item) {
    return item.entrySet().stream().mapToInt(it -> bytes(it.getKey()) + size(it.getValue())).sum();
  }

  static int storedSize(Map<String, AttributeValue> item) {
    return size(item) + STORAGE_OVERHEAD;
  }

  /** The items of one request are added up before they are rounded. Finding nothing is not free. */
  static Usage read(List<Map<String, AttributeValue>> items, boolean consistent) {
    int units = blocks(items.stream().mapToInt(DynamoUnits::size).sum(), READ_BYTES);
    return Usage.of(Unit.READ_UNIT, consistent ? units : units / 2.0);
  }

  /** A put or a delete pays for the larger of the two items, even if its condition fails. */
  static Usage write(
      Map<String, AttributeValue> before, Map<String, AttributeValue> after, boolean applied) {
    int index = applied ? indexWrites(indexEntry(before), indexEntry(after)) : 0;
    return Usage.of(
            Unit.WRITE_UNIT, blocks(Math.max(size(before), size(after)), WRITE_BYTES) + index)
        .plus(Unit.INDEX_WRITE_UNIT, index);
  }

  /** What the due index holds of an item, which is nothing unless it has a due time. */
  static Map<String, AttributeValue> indexEntry(Map<String, AttributeValue> item) {
    Map<String, AttributeValue> entry = new HashMap<>(item);
    entry.keySet().retainAll(item.containsKey(TableLayout.DUE_AT) ? PROJECTED : List.of());
    return entry;
  }

  /** An entry whose key changes is deleted and put again. */
  private static int indexWrites(
      Map<String, AttributeValue> before, Map<String, AttributeValue> after) {
    return Objects.equals(before, after) ? 0 : entryWrites(before) + entryWrites(after);
  }

  private static int entryWrites(Map<String, AttributeValue> entry) {
    return entry.isEmpty() ? 0 : blocks(size(entry), WRITE_BYTES);
  }

  /** A number takes a byte for every two significant digits, and one more. */
  private static int size(AttributeValue value) {
    return value.n() == null
        ? bytes(value.s())
        : (new BigDecimal(value.n()).stripTrailingZeros().precision() + 1) / 2 + 1;
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }

  private static int blocks(int bytes, int block) {
    return Math.max(1, (bytes + block - 1) / block);
  }
}
