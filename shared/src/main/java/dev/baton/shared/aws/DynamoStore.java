package dev.baton.shared.aws;

import static dev.baton.shared.aws.TableLayout.number;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.GetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanResponse;

/** The store on one DynamoDB table, laid out as {@link TableLayout} says. */
public final class DynamoStore implements Store {
  private final DynamoDbClient dynamo;
  private final String table;

  public DynamoStore(DynamoDbClient dynamo, String table) {
    this.dynamo = dynamo;
    this.table = table;
  }

  @Override
  public Optional<Item> get(Key key) {
    GetItemRequest request =
        GetItemRequest.builder()
            .tableName(table)
            .key(TableLayout.attributes(key))
            .consistentRead(true)
            .build();
    GetItemResponse reply = call("read " + key, () -> dynamo.getItem(request));
    return reply.hasItem() ? Optional.of(TableLayout.item(reply.item())) : Optional.empty();
  }

  @Override
  public String name() {
    return table;
  }

  @Override
  public boolean put(Item item) {
    return write(item, item.version() == 1);
  }

  @Override
  public boolean insert(Item item) {
    return write(item, true);
  }

  private boolean write(Item item, boolean first) {
    PutItemRequest.Builder request =
        PutItemRequest.builder().tableName(table).item(TableLayout.attributes(item));
    if (first) {
      request
          .conditionExpression("attribute_not_exists(#partition)")
          .expressionAttributeNames(Map.of("#partition", TableLayout.PARTITION));
    } else {
      request
          .conditionExpression("#version = :previous")
          .expressionAttributeNames(Map.of("#version", TableLayout.VERSION))
          .expressionAttributeValues(Map.of(":previous", number(item.version() - 1)));
    }
    return conditionally("write " + item.key(), () -> dynamo.putItem(request.build()));
  }

  @Override
  public List<Item> list(String partition, Order order, @Nullable String after, int limit) {
    // DynamoDB refuses the empty string as a key. It sorts before every real one.
    if ("".equals(after)) {
      return order == Order.ASCENDING ? list(partition, order, null, limit) : List.of();
    }
    QueryRequest.Builder request =
        QueryRequest.builder()
            .tableName(table)
            .consistentRead(true)
            .scanIndexForward(order == Order.ASCENDING)
            .keyConditionExpression("#partition = :partition")
            .expressionAttributeNames(Map.of("#partition", TableLayout.PARTITION))
            .expressionAttributeValues(Map.of(":partition", fromS(partition)));
    Map<String, AttributeValue> start =
        after == null ? null : TableLayout.attributes(new Key(partition, after));
    var items = new ArrayList<Item>();
    while (items.size() < limit) {
      QueryRequest next = request.exclusiveStartKey(start).limit(limit - items.size()).build();
      QueryResponse page = call("list " + partition, () -> dynamo.query(next));
      page.items().forEach(row -> items.add(TableLayout.item(row)));
      start = page.lastEvaluatedKey();
      if (start.isEmpty()) {
        break;
      }
    }
    return items;
  }

  @Override
  public boolean delete(Key key, long version) {
    DeleteItemRequest request =
        DeleteItemRequest.builder()
            .tableName(table)
            .key(TableLayout.attributes(key))
            .conditionExpression("#version = :version")
            .expressionAttributeNames(Map.of("#version", TableLayout.VERSION))
            .expressionAttributeValues(Map.of(":version", number(version)))
            .build();
    return conditionally("delete " + key, () -> dynamo.deleteItem(request));
  }

  @Override
  public List<Item> scan(@Nullable Key after, int limit) {
    ScanRequest.Builder request = ScanRequest.builder().tableName(table).consistentRead(true);
    Map<String, AttributeValue> start = after == null ? null : TableLayout.attributes(after);
    var items = new ArrayList<Item>();
    while (items.size() < limit) {
      ScanRequest next = request.exclusiveStartKey(start).limit(limit - items.size()).build();
      ScanResponse page = call("scan", () -> dynamo.scan(next));
      page.items().forEach(row -> items.add(TableLayout.item(row)));
      start = page.lastEvaluatedKey();
      if (start.isEmpty()) {
        break;
      }
    }
    return items;
  }

  @Override
  public void visitDue(Instant time, Predicate<Key> visitor) {
    String action = "read the due index";
    DueShards shards = call(action, () -> new DueShards(dynamo, table, time));
    Optional<Key> key = call(action, shards::next);
    while (key.isPresent() && visitor.test(key.get())) {
      key = call(action, shards::next);
    }
  }

  private boolean conditionally(String action, Runnable request) {
    try {
      request.run();
      return true;
    } catch (ConditionalCheckFailedException e) {
      return false;
    } catch (SdkException | UncheckedIOException e) {
      throw fault(action, e);
    }
  }

  private <T> T call(String action, Supplier<T> request) {
    try {
      return request.get();
    } catch (SdkException | UncheckedIOException e) {
      throw fault(action, e);
    }
  }

  private StoreException fault(String action, RuntimeException cause) {
    return new StoreException(
        "could not %s in DynamoDB table %s: %s".formatted(action, table, cause.getMessage()),
        cause);
  }
}
