package dev.baton.costs;

import static dev.baton.shared.aws.TableLayout.DUE_AT;
import static dev.baton.shared.aws.TableLayout.DUE_SHARD;
import static dev.baton.shared.aws.TableLayout.PARTITION;
import static dev.baton.shared.aws.TableLayout.SORT;
import static java.util.Objects.requireNonNull;

import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemResponse;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.GetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.PutItemResponse;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;

/**
 * A stand-in for DynamoDB that bills each request of the production adapter. The simulator's store
 * is behind it, so its checkers still see every write.
 */
final class MeteredDynamo implements DynamoDbClient {
  private static final int PAGE_BYTES = 1 << 20;

  private final Store store;
  private final Consumer<Usage> billed;
  private final Map<Key, Map<String, AttributeValue>> rows = new HashMap<>();

  MeteredDynamo(Store store, Consumer<Usage> billed) {
    this.store = store;
    this.billed = billed;
  }

  /** Every item, as the adapter wrote it. */
  Map<Key, Map<String, AttributeValue>> rows() {
    return Map.copyOf(rows);
  }

  @Override
  public GetItemResponse getItem(GetItemRequest request) {
    Map<String, AttributeValue> row =
        store.get(key(request.key())).map(item -> row(item.key())).orElse(Map.of());
    billed.accept(DynamoUnits.read(List.of(row), Boolean.TRUE.equals(request.consistentRead())));
    return GetItemResponse.builder().item(row.isEmpty() ? null : row).build();
  }

  @Override
  public PutItemResponse putItem(PutItemRequest request) {
    Item item = item(request.item());
    boolean applied =
        (item.version() == 1 || request.hasExpressionAttributeValues())
            ? store.put(item)
            : store.insert(item);
    settle(item.key(), request.item(), applied);
    return PutItemResponse.builder().build();
  }

  @Override
  public DeleteItemResponse deleteItem(DeleteItemRequest request) {
    Key key = key(request.key());
    settle(
        key, Map.of(), store.delete(key, number(request.expressionAttributeValues(), ":version")));
    return DeleteItemResponse.builder().build();
  }

  /** A page that reaches its limit names a next one, even if that will be empty. */
  @Override
  public QueryResponse query(QueryRequest request) {
    List<Map<String, AttributeValue>> page = new ArrayList<>();
    int bytes = 0;
    for (var row : request.indexName() == null ? partition(request) : shard(request)) {
      if (page.size() < request.limit() && bytes < PAGE_BYTES) {
        page.add(row);
        bytes += DynamoUnits.size(row);
      }
    }
    billed.accept(DynamoUnits.read(page, Boolean.TRUE.equals(request.consistentRead())));
    boolean full = page.size() == request.limit() || bytes >= PAGE_BYTES;
    return QueryResponse.builder()
        .items(page)
        .lastEvaluatedKey(full ? page.get(page.size() - 1) : null)
        .build();
  }

  @Override
  public String serviceName() {
    return SERVICE_NAME;
  }

  @Override
  public void close() {}

  private List<Map<String, AttributeValue>> partition(QueryRequest request) {
    return store
        .list(
            text(request.expressionAttributeValues(), ":partition"),
            request.scanIndexForward() ? Store.Order.ASCENDING : Store.Order.DESCENDING,
            request.hasExclusiveStartKey() ? key(request.exclusiveStartKey()).sort() : null,
            request.limit())
        .stream()
        .map(item -> row(item.key()))
        .toList();
  }

  private List<Map<String, AttributeValue>> shard(QueryRequest request) {
    Map<String, AttributeValue> asked = request.expressionAttributeValues();
    List<Map<String, AttributeValue>> entries = new ArrayList<>();
    store.visitDue(
        Instant.ofEpochMilli(number(asked, ":time")),
        key -> entries.add(DynamoUnits.indexEntry(row(key))));
    entries.removeIf(entry -> number(entry, DUE_SHARD) != number(asked, ":shard"));
    return entries.subList(entries.indexOf(request.exclusiveStartKey()) + 1, entries.size());
  }

  private void settle(Key key, Map<String, AttributeValue> after, boolean applied) {
    billed.accept(DynamoUnits.write(row(key), after, applied));
    if (!applied) {
      throw ConditionalCheckFailedException.builder().message("the condition failed").build();
    }
    rows.compute(key, (same, before) -> after.isEmpty() ? null : after);
  }

  private Map<String, AttributeValue> row(Key key) {
    return rows.getOrDefault(key, Map.of());
  }

  private static Item item(Map<String, AttributeValue> row) {
    return new Item(
        key(row),
        number(row, "version"),
        Math.toIntExact(number(row, "format")),
        text(row, "writeId"),
        text(row, "body"),
        row.containsKey(DUE_AT) ? Instant.ofEpochMilli(number(row, DUE_AT)) : null);
  }

  private static Key key(Map<String, AttributeValue> row) {
    return new Key(text(row, PARTITION), text(row, SORT));
  }

  private static String text(Map<String, AttributeValue> row, String name) {
    return requireNonNull(row.get(name)).s();
  }

  private static long number(Map<String, AttributeValue> row, String name) {
    return Long.parseLong(requireNonNull(row.get(name)).n());
  }
}
