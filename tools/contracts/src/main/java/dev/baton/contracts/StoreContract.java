package dev.baton.contracts;

import static dev.baton.shared.store.Store.Order.ASCENDING;
import static dev.baton.shared.store.Store.Order.DESCENDING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store does. */
@Timeout(120)
public abstract class StoreContract {
  protected static final Key KEY = new Key("claim", "fly/shop");
  protected static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

  protected Store store;

  protected abstract Store emptyStore() throws Exception;

  @BeforeEach
  @Timeout(600) // The first test of a server may have to download it.
  void openStore() throws Exception {
    store = emptyStore();
  }

  @Test
  void findsNothingInAnEmptyStore() {
    assertThat(store.get(KEY)).isEmpty();
    assertThat(store.list("claim", ASCENDING, null, 10)).isEmpty();
    assertThat(due(NOON)).isEmpty();
  }

  @Test
  void readsBackEveryPartOfAnItem() {
    var item = new Item(KEY, 1, 7, "write-1", "{\"a\": \"é😀\\n\"}\r\n", NOON.plusNanos(1_999_999));

    assertThat(store.put(item)).isTrue();

    assertThat(store.get(KEY)).contains(item);
    assertThat(store.list("claim", ASCENDING, null, 10)).containsExactly(item);
  }

  @Test
  void createsAnItemOnlyAtVersionOne() {
    assertThat(store.put(item(KEY, 2))).isFalse();
    assertThat(store.get(KEY)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 4, Long.MAX_VALUE})
  void acceptsOnlyTheNextVersion(long other) {
    store.put(item(KEY, 1));
    store.put(item(KEY, 2));

    assertThat(store.put(new Item(KEY, other, 1, "rival", "{}", NOON))).isFalse();

    assertThat(store.get(KEY)).contains(item(KEY, 2));
    assertThat(due(NOON)).isEmpty();
    assertThat(store.put(item(KEY, 3))).isTrue();
  }

  @Test
  void letsAWriterWhoseReplyWasLostRecogniseItsWrite() {
    var mine = new Item(KEY, 1, 1, "mine", "{}", null);
    store.put(mine);

    assertThat(store.put(mine)).isFalse();
    assertThat(store.get(KEY)).map(Item::writeId).contains("mine");
  }

  @Test
  void picksExactlyOneOfRacingWriters() throws Exception {
    for (long round = 1; round <= 20; round++) {
      long version = round;
      List<Boolean> won =
          Race.of(8, writer -> store.put(new Item(KEY, version, 1, "by-" + writer, "{}", null)));

      assertThat(won).containsOnlyOnce(true);
      assertThat(store.get(KEY)).map(Item::writeId).contains("by-" + won.indexOf(true));
    }
  }

  @Test
  void holdsTheLargestBodyUnderTheLongestKey() {
    var key = new Key("p".repeat(2048), "s".repeat(1024));
    String body = "\"" + "é".repeat(Item.MAX_BODY_BYTES / 2 - 1) + "\"";
    var item = new Item(key, 1, 1, UUID.randomUUID().toString(), body, NOON);

    assertThat(store.put(item)).isTrue();
    assertThat(store.get(key)).contains(item);
    assertThat(due(NOON)).containsExactly(key);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"status", "version", "#name = :value", "'; DROP TABLE items; --", "%_", "007"})
  void treatsReservedWordsAndSyntaxAsText(String text) {
    var item = new Item(new Key(text, text), 1, 1, text, "{}", null);
    store.put(item(new Key("7", "7"), 1));

    assertThat(store.put(item)).isTrue();
    assertThat(store.put(item(item.key(), 2))).isTrue();
    assertThat(store.list(text, ASCENDING, null, 10)).containsExactly(item(item.key(), 2));
  }

  @Test
  void keepsApartKeysThatOnlyLookAlike() {
    List<Key> keys =
        List.of(new Key("a/b", "c"), new Key("a", "b/c"), new Key("A", "b/c"), new Key("a ", "c"));
    keys.forEach(key -> store.put(item(key, 1)));

    for (Key key : keys) {
      assertThat(store.list(key.partition(), ASCENDING, null, 10)).containsExactly(item(key, 1));
    }
  }

  @Test
  void listsInTheByteOrderOfSortKeys() {
    // In UTF-16 the emoji would come before the full-width letter.
    var sorted = new ArrayList<>(List.of("10", "9", "Z", "a", "a b", "a/b", "é", "日", "ｚ", "😀"));
    Set.copyOf(sorted).forEach(sort -> store.put(item(new Key("p", sort), 1)));

    assertThat(sorts(ASCENDING, null, 100)).isEqualTo(sorted);
    assertThat(sorts(ASCENDING, "ｚ", 100)).containsExactly("😀");
    Collections.reverse(sorted);
    assertThat(sorts(DESCENDING, null, 100)).isEqualTo(sorted);
  }

  @Test
  void continuesBeyondAKeyWhetherOrNotItExists() {
    List.of("b", "d", "f", "h").forEach(sort -> store.put(item(new Key("p", sort), 1)));

    assertThat(sorts(ASCENDING, "b", 2)).containsExactly("d", "f");
    assertThat(sorts(ASCENDING, "e", 9)).containsExactly("f", "h");
    assertThat(sorts(ASCENDING, "h", 9)).isEmpty();
    assertThat(sorts(ASCENDING, "", 1)).containsExactly("b");
    assertThat(sorts(DESCENDING, "h", 2)).containsExactly("f", "d");
    assertThat(sorts(DESCENDING, "e", 9)).containsExactly("d", "b");
    assertThat(sorts(DESCENDING, "", 9)).isEmpty();
    assertThat(sorts(ASCENDING, null, 0)).isEmpty();
    assertThat(sorts(ASCENDING, null, -1)).isEmpty();
  }

  @Test
  void fillsTheLimitPastAMegabyte() {
    String body = "\"" + "x".repeat(300_000) + "\"";
    for (int i = 0; i < 9; i++) {
      store.put(new Item(new Key("p", "" + i), 1, 1, "write", body, null));
    }

    assertThat(String.join("", sorts(ASCENDING, null, 8))).isEqualTo("01234567");
    assertThat(String.join("", sorts(DESCENDING, "8", Integer.MAX_VALUE))).isEqualTo("76543210");
  }

  @Test
  void visitsWhatIsDueUpToTheMillisecond() {
    Key epoch = putDue("epoch", Instant.EPOCH);
    Key exact = putDue("exact", NOON);
    putDue("later", NOON.plusMillis(1));
    putDue("never", null);

    assertThat(due(NOON)).containsExactlyInAnyOrder(epoch, exact);
    assertThat(due(NOON.minusNanos(1))).containsExactly(epoch);
  }

  @Test
  void movesAnItemInTheIndexAndOutOfIt() {
    Key key = putDue("moving", NOON);

    store.put(new Item(key, 2, 1, "later", "{}", NOON.plusSeconds(60)));
    assertThat(due(NOON)).isEmpty();
    assertThat(due(NOON.plusSeconds(60))).containsExactly(key);

    store.put(item(key, 3));
    assertThat(due(NOON.plusSeconds(60))).isEmpty();
  }

  @Test
  void visitsEveryKeyOnceWhileTheVisitorWrites() {
    List<Key> keys = IntStream.range(0, 40).mapToObj(i -> putDue("due-" + i, NOON)).toList();
    var visited = new ArrayList<Key>();

    store.visitDue(NOON, key -> visited.add(key) && store.put(item(key, 2)));

    assertThat(visited).containsExactlyInAnyOrderElementsOf(keys);
    assertThat(due(NOON)).isEmpty();
  }

  @Test
  void stopsWhenTheVisitorSaysSo() {
    IntStream.range(0, 20).forEach(i -> putDue("due-" + i, NOON));
    var visits = new AtomicInteger();

    store.visitDue(NOON, key -> visits.incrementAndGet() < 3);

    assertThat(visits).hasValue(3);
  }

  @Test
  void reachesEveryKeyThroughShortVisitsThoughWorkKeepsComingDue() {
    List<Key> keys = IntStream.range(0, 12).mapToObj(i -> putDue("due-" + i, NOON)).toList();
    var visited = new ArrayList<Key>();

    for (int minute = 1; minute <= keys.size(); minute++) {
      Instant now = NOON.plusSeconds(60L * minute);
      store.visitDue(
          now,
          key -> {
            visited.add(key);
            store.put(new Item(key, store.get(key).orElseThrow().version() + 1, 1, "w", "{}", now));
            return false;
          });
    }

    assertThat(visited).containsExactlyInAnyOrderElementsOf(keys);
  }

  @Test
  void insertsAtAnyVersionButReplacesNothing() {
    Item moved = new Item(KEY, 41, 2, "moved", "{}", NOON);

    assertThat(store.insert(moved)).isTrue();
    assertThat(store.insert(item(KEY, 42))).isFalse();
    assertThat(store.get(KEY)).contains(moved);
    assertThat(store.put(item(KEY, 1))).isFalse();
    assertThat(store.put(item(KEY, 42))).isTrue();
  }

  @Test
  void deletesOnlyTheVersionThatWasRead() {
    store.put(item(KEY, 1));
    store.put(new Item(KEY, 2, 1, "write-2", "{}", NOON));

    assertThat(store.delete(KEY, 1)).isFalse();
    assertThat(store.get(KEY)).isPresent();
    assertThat(store.delete(KEY, 2)).isTrue();
    assertThat(store.get(KEY)).isEmpty();
    assertThat(due(NOON)).isEmpty();
    assertThat(store.delete(KEY, 2)).isFalse();
    assertThat(store.put(item(KEY, 3))).isFalse();
  }

  @Test
  void scansEachItemOnceEvenIfAPageIsDeletedBeforeTheNext() {
    var items = new ArrayList<Item>();
    for (int i = 0; i < 11; i++) {
      items.add(item(new Key("p" + i % 3, "é" + i), 1));
    }
    items.forEach(store::put);

    var seen = new ArrayList<Item>();
    List<Item> page = store.scan(null, 4);
    while (!page.isEmpty()) {
      assertThat(page).hasSize(Math.min(4, items.size() - seen.size()));
      seen.addAll(page);
      page.forEach(item -> store.delete(item.key(), 1));
      page = store.scan(page.get(page.size() - 1).key(), 4);
    }

    assertThat(seen).containsExactlyInAnyOrderElementsOf(items);
  }

  protected static Item item(Key key, long version) {
    return new Item(key, version, 1, "write-" + version, "{}", null);
  }

  protected Key putDue(String name, @Nullable Instant time) {
    var key = new Key(name, "item");
    assertThat(store.put(new Item(key, 1, 1, "write", "{}", time))).isTrue();
    return key;
  }

  protected List<Key> due(Instant time) {
    var keys = new ArrayList<Key>();
    store.visitDue(time, keys::add);
    return keys;
  }

  private List<String> sorts(Store.Order order, @Nullable String after, int limit) {
    return store.list("p", order, after, limit).stream().map(item -> item.key().sort()).toList();
  }
}
