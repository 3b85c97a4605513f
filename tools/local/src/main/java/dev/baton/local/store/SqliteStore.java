package dev.baton.local.store;

import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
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
  private final Connection connection;

  private SqliteStore(Path file, Connection connection) {
    this.file = file;
    this.connection = connection;
  }

  /**
   * Opens {@code file}, creating it if it is missing.
   *
   * @throws StoreException if it is not a database, or is that of a newer Baton
   */
  public static SqliteStore open(Path file) {
    return new SqliteStore(file, SqliteFile.open(file));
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

  private synchronized boolean write(String statement, Item item) {
    try (PreparedStatement sql = connection.prepareStatement(statement)) {
      sql.setString(1, item.key().partition());
      sql.setString(2, item.key().sort());
      sql.setLong(3, item.version());
      sql.setInt(4, item.format());
      sql.setString(5, item.writeId());
      sql.setString(6, item.body());
      sql.setObject(7, item.indexedAt() == null ? null : item.indexedAt().toEpochMilli());
      return sql.executeUpdate() == 1;
    } catch (SQLException e) {
      throw fault("write " + item.key() + " to", e);
    }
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
  public synchronized boolean delete(Key key, long version) {
    try (PreparedStatement sql = connection.prepareStatement(DELETE)) {
      sql.setString(1, key.partition());
      sql.setString(2, key.sort());
      sql.setLong(3, version);
      return sql.executeUpdate() == 1;
    } catch (SQLException e) {
      throw fault("delete " + key + " from", e);
    }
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
  public synchronized void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw fault("close", e);
    }
  }

  private synchronized <T> List<T> query(String text, RowReader<T> reader, Object... arguments) {
    try (PreparedStatement sql = connection.prepareStatement(text)) {
      for (int i = 0; i < arguments.length; i++) {
        sql.setObject(i + 1, arguments[i]);
      }
      try (ResultSet rows = sql.executeQuery()) {
        var values = new ArrayList<T>();
        while (rows.next()) {
          values.add(reader.read(rows));
        }
        return values;
      }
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

  @FunctionalInterface
  private interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }
}
