package dev.baton.shared.plane;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.http.Fields;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An item on its way between planes. It keeps its version, since pins and journalled writes name
 * versions.
 */
public record CarriedItem(
    String partition, String sort, long version, int format, String body, @Nullable Instant dueAt) {
  /** The latest format of any item that this release stores. */
  private static final int NEWEST_FORMAT = 1;

  private static final int MAX_PARTITION_BYTES = 2048;
  private static final int MAX_SORT_BYTES = 1024;
  private static final long MAX_NUMBER = 99_000_000_000L;
  private static final String WRITE_ID = "imported";

  public static CarriedItem of(Item item) {
    Key key = item.key();
    return new CarriedItem(
        key.partition(), key.sort(), item.version(), item.format(), item.body(), item.indexedAt());
  }

  /** Reads one from outside, and refuses one that a plane could not store or resume from. */
  public static CarriedItem from(JsonNode json) {
    Key key = keyFrom(json);
    JsonNode version = json.path("version");
    int format = json.path("format").isInt() ? json.path("format").asInt() : 0;
    if (format > NEWEST_FORMAT) {
      throw invalid(key, "has format " + format + ", which a newer Baton wrote: upgrade Baton");
    }
    if (!Cargo.holds(key)) {
      throw invalid(key, "belongs to one plane, and is in no export");
    }
    if (format < 1
        || !version.isIntegralNumber()
        || !version.canConvertToLong()
        || version.asLong() < 1
        || version.asLong() > MAX_NUMBER) {
      throw invalid(key, "has no valid version and format");
    }
    String body = text(json, "body", Item.MAX_BODY_BYTES);
    checkBody(key, body);
    return new CarriedItem(
        key.partition(), key.sort(), version.asLong(), format, body, dueAt(key, json.get("dueAt")));
  }

  public static Key keyFrom(JsonNode json) {
    return new Key(
        text(json, "partition", MAX_PARTITION_BYTES), text(json, "sort", MAX_SORT_BYTES));
  }

  /** Whether an import wrote the item, and nothing has since. */
  public static boolean isImported(Item item) {
    return item.writeId().equals(WRITE_ID);
  }

  public Key key() {
    return new Key(partition, sort);
  }

  public Item imported() {
    return new Item(key(), version, format, WRITE_ID, body, dueAt);
  }

  /** Its share of a page. */
  public int bytes() {
    return (partition + sort + body).getBytes(UTF_8).length + 150;
  }

  public String checksum() {
    return Hashes.sha256(
        Json.write(List.of(partition, sort, version, format, body, String.valueOf(dueAt))));
  }

  /** The operation that is in flight, if this is the claim of one. */
  public Optional<Run> running() {
    return partition.startsWith(Claim.PARTITION_PREFIX)
        ? Json.read(body, Claim.class).unfinished()
        : Optional.empty();
  }

  @Override
  public String toString() {
    return "CarriedItem[" + key() + "]";
  }

  private static void checkBody(Key key, String body) {
    JsonNode tree = Fields.parseDocument(body, "the item " + Names.quote(key.toString()));
    boolean sound;
    try {
      sound = tree.isObject() && body.indexOf('\uFEFF') != 0 && canBeRaised(key, tree);
    } catch (RuntimeException misshapen) {
      sound = false;
    }
    if (!sound) {
      throw invalid(key, "is not as a halted control plane leaves it");
    }
  }

  /** Reads all that a resume will, so that none can get stuck on it. */
  private static boolean canBeRaised(Key key, JsonNode body) {
    if (key.partition().startsWith(Claim.PARTITION_PREFIX)) {
      Claim claim = Json.read(body, Claim.class);
      return Claim.key(requireNonNull(claim.resource())).equals(key)
          && Math.max(claim.generation(), claim.fence()) < MAX_NUMBER
          && (claim.run() == null || claim.dueAt() != null)
          && claim.unfinished().stream().allMatch(CarriedItem::isParked);
    }
    if (key.partition().startsWith(Admission.PARTITION)) {
      Admission admission = Json.read(body, Admission.class);
      return admission.name().equals(key.sort())
          && admission.epoch() < MAX_NUMBER
          && admission.registrations().stream()
              .allMatch(it -> it.expiresAt() != null && it.pin().resource() != null);
    }
    return true;
  }

  private static boolean isParked(Run run) {
    return run.turn().parkedBy().isPresent()
        && Stream.of(
                run.id(),
                run.kind().queue(),
                run.work().tasks(),
                run.position().step(),
                run.outbox())
            .allMatch(Objects::nonNull);
  }

  private static @Nullable Instant dueAt(Key key, @Nullable JsonNode json) {
    if (json == null) {
      return null;
    }
    try {
      Instant due = Instant.parse(json.asText());
      if (due.equals(Instant.ofEpochMilli(due.toEpochMilli()))) {
        return due;
      }
    } catch (DateTimeParseException | ArithmeticException e) {
      // It is refused below.
    }
    throw invalid(key, "has no valid due time");
  }

  private static String text(JsonNode json, String field, int maxBytes) {
    String text = json.path(field).isTextual() ? json.path(field).asText() : "";
    if (text.isEmpty()
        || !UTF_8.newEncoder().canEncode(text)
        || text.getBytes(UTF_8).length > maxBytes) {
      throw Cargo.invalid("an item's %s must be 1 to %d bytes of text".formatted(field, maxBytes));
    }
    return text;
  }

  private static Refusal invalid(Key key, String problem) {
    return Cargo.invalid("the item " + Names.quote(key.toString()) + " " + problem);
  }
}
