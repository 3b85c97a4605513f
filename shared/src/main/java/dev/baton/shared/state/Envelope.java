package dev.baton.shared.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Stored;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A record as it is stored.
 *
 * @param content absent if the item exists only to fence off a lost write
 * @param marks for each claim that writes this record, its latest effect that landed
 */
public record Envelope(
    @Nullable JsonNode content,
    Map<String, String> marks,
    @Nullable String queue,
    @Override @Nullable Instant dueAt,
    @Override @Nullable Instant flaggedUntil)
    implements Stored {

  public static final String PARTITION_PREFIX = "record#";
  public static final Envelope EMPTY = new Envelope(null, Map.of(), null, null);

  /** One that is not flagged. */
  public Envelope(
      @Nullable JsonNode content,
      Map<String, String> marks,
      @Nullable String queue,
      @Nullable Instant dueAt) {
    this(content, marks, queue, dueAt, null);
  }

  public static ItemType<Envelope> type(int format) {
    return new ItemType<>(Envelope.class, format);
  }

  public Envelope marked(String resource, String mark) {
    Map<String, String> changed = new TreeMap<>(marks);
    changed.put(resource, mark);
    return new Envelope(content, changed, queue, dueAt, flaggedUntil);
  }
}
