package dev.baton.local.store;

import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The store in one SQLite file. A write is on disk when it returns. Safe for many threads. */
public final class SqliteStore implements Store, AutoCloseable {
  private static final String ALL =
      "SELECT pk, sk, version, format, write_id, body, due_at FROM items";
  private static final String SELECT = ALL + " WHERE pk = ?";
  private static final String SCAN = ALL + " WHERE (pk, sk) > (?, ?) ORDER BY pk, sk LIMIT ?";
  private static final String DELETE = "DELETE FROM items WHERE pk = ? AND sk = ? AND version = ?";
  private static final String INSERT =
      """
      INSERT INTO items (pk, sk, version, format, write_id, body, due_at)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (pk, sk) DO NOTHING
      """;
  private static final String UPDATE =
      """
      UPDATE items SET version = ?3, format = ?4, write_id = ?5, body = ?6, due_at = ?7
      WHERE pk = ?1 AND sk = ?2 AND version = ?3 - 1
      """;
  private static final String DUE =
      "SELECT pk, sk FROM items WHERE due_at <= ? ORDER BY due_at, pk, sk";

  private final Path file;
  private final Session writer;
  private final GroupCommit commits;

  /** It sees only what is on disk, and does not wait for a commit. */
  private final Session reader;

  private SqliteStore(Path file) {
    this.file = file;
    this.writer = new Session(SqliteFile.open(file));
    this.commits = new GroupCommit(writer);
    this.reader = new Session(SqliteFile.open(file));
  }

  /**
   * Opens {@code file}, creating it if it is missing.
   *
   * @throws StoreException if it is not a database, or is that of a newer Baton
   */
  public static SqliteStore open(Path file) {
    return new SqliteStore(file);
  }

  @Override
  public Optional<Item> get(Key key) {
    return query(SELECT + " AND sk = ?", SqliteStore::item, key.partition(), key.sort()).stream()
        .findFirst();
  }

  @Override
  public String name() {
    return "";
  }

  @Override
  public boolean put(Item item) {
    return write(item.version() == 1 ? INSERT : UPDATE, item);
  }

  @Override
  public boolean insert(Item item) {
    return write(INSERT, item);
  }

  private boolean write(String statement, Item item) {
    return changesARow(
        "write " + item.key() + " to",
        statement,
        item.key().partition(),
        item.key().sort(),
        item.version(),
        item.format(),
        item.writeId(),
        item.body(),
        item.indexedAt() == null ? null : item.indexedAt().toEpochMilli());
  }

  @Override
  public List<Item> list(String partition, Order order, @Nullable String after, int limit) {
    String beyond = order == Order.ASCENDING ? " AND sk > ?" : " AND sk < ?";
    String sorted = order == Order.ASCENDING ? " ORDER BY sk LIMIT ?" : " ORDER BY sk DESC LIMIT ?";
    // To SQLite a negative limit is no limit.
    int most = Math.max(limit, 0);
    return after == null
        ? query(SELECT + sorted, SqliteStore::item, partition, most)
        : query(SELECT + beyond + sorted, SqliteStore::item, partition, after, most);
  }

  @Override
  public boolean delete(Key key, long version) {
    return changesARow("delete " + key + " from", DELETE, key.partition(), key.sort(), version);
  }

  @Override
  public List<Item> scan(@Nullable Key after, int limit) {
    int most = Math.max(limit, 0);
    return after == null
        ? query(SCAN, SqliteStore::item, "", "", most)
        : query(SCAN, SqliteStore::item, after.partition(), after.sort(), most);
  }

  @Override
  public void visitDue(Instant time, Predicate<Key> visitor) {
    // The keys are read first, so that a slow visitor holds up no other thread.
    for (Key key : query(DUE, SqliteStore::key, time.toEpochMilli())) {
      if (!visitor.test(key)) {
        return;
      }
    }
  }

  @Override
  public void close() {
    try (writer) {
      reader.close();
    } catch (SQLException e) {
      throw fault("close", e);
    }
  }

  private boolean changesARow(String action, String sql, @Nullable Object... arguments) {
    try {
      return commits.write(session -> session.update(sql, arguments)) == 1;
    } catch (SQLException e) {
      throw fault(action, e);
    }
  }

  private <T> List<T> query(String sql, Session.RowReader<T> rows, Object... arguments) {
    try {
      return reader.query(sql, rows, arguments);
    } catch (SQLException e) {
      throw fault("read", e);
    }
  }

  private static Key key(ResultSet row) throws SQLException {
    return new Key(row.getString("pk"), row.getString("sk"));
  }

  private static Item item(ResultSet row) throws SQLException {
    return new Item(
        key(row),
        row.getLong("version"),
        row.getInt("format"),
        row.getString("write_id"),
        row.getString("body"),
        row.getObject("due_at") == null ? null : Instant.ofEpochMilli(row.getLong("due_at")));
  }

  private StoreException fault(String action, SQLException cause) {
    return new StoreException(
        "could not %s %s: %s".formatted(action, file, cause.getMessage()), cause);
  }
}
