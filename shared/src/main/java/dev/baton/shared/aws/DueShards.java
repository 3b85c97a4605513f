package dev.baton.shared.aws;

import static dev.baton.shared.aws.TableLayout.number;

import dev.baton.shared.store.Key;
import java.time.Instant;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;

/**
 * Merges the shards of the due index, longest overdue first. Reading them one after another would
 * starve the last shard whenever a visit is cut short.
 */
final class DueShards {
  private static final int PAGE_SIZE = 500;

  /** Shards take turns at keys that are due at the same time. */
  private final PriorityQueue<Head> heads =
      new PriorityQueue<>(Comparator.comparingLong(Head::due).thenComparingInt(Head::taken));

  private @Nullable Head last;

  /** A shard's first key that has not been handed out, and the rows behind it. */
  private record Head(Key key, long due, int taken, Iterator<Map<String, AttributeValue>> rest) {}

  /** Reads the first page of each shard. */
  DueShards(DynamoDbClient dynamo, String table, Instant time) {
    for (int shard = 0; shard < TableLayout.SHARDS; shard++) {
      advance(dynamo.queryPaginator(query(table, shard, time)).items().iterator(), 0);
    }
  }

  /** The next key that is due. This may read another page. */
  Optional<Key> next() {
    if (last != null) {
      advance(last.rest(), last.taken() + 1);
    }
    last = heads.poll();
    return Optional.ofNullable(last).map(Head::key);
  }

  private void advance(Iterator<Map<String, AttributeValue>> rows, int taken) {
    if (rows.hasNext()) {
      Map<String, AttributeValue> row = rows.next();
      heads.add(
          new Head(TableLayout.key(row), TableLayout.whole(row, TableLayout.DUE_AT), taken, rows));
    }
  }

  private static QueryRequest query(String table, int shard, Instant time) {
    return QueryRequest.builder()
        .tableName(table)
        .indexName(TableLayout.DUE_INDEX)
        .keyConditionExpression("#shard = :shard AND #due <= :time")
        .expressionAttributeNames(
            Map.of("#shard", TableLayout.DUE_SHARD, "#due", TableLayout.DUE_AT))
        .expressionAttributeValues(
            Map.of(":shard", number(shard), ":time", number(time.toEpochMilli())))
        .limit(PAGE_SIZE)
        .build();
  }
}
