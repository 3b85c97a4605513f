package dev.baton.benchmark;

import dev.baton.local.store.SqliteStore;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Has SQLite note the size of every version of every item, however briefly it is stored. */
final class ItemSizes {
  private final String url;

  ItemSizes(Path database) {
    url = "jdbc:sqlite:" + database;
    SqliteStore.open(database).close();
    try (Connection connection = DriverManager.getConnection(url);
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE sizes (item TEXT, bytes INTEGER)");
      for (String write : List.of("INSERT", "UPDATE")) {
        sql.execute(
            """
            CREATE TRIGGER after_%s AFTER %s ON items BEGIN
              INSERT INTO sizes VALUES (NEW.pk || ' ' || NEW.sk, length(CAST(NEW.body AS BLOB)));
            END
            """
                .formatted(write, write));
      }
    } catch (SQLException e) {
      throw new IllegalStateException("cannot prepare " + database, e);
    }
  }

  int largestBytes() {
    try (Connection connection = DriverManager.getConnection(url);
        Statement sql = connection.createStatement();
        ResultSet row = sql.executeQuery("SELECT max(bytes) FROM sizes")) {
      row.next();
      return row.getInt(1);
    } catch (SQLException e) {
      throw new IllegalStateException("cannot read " + url, e);
    }
  }
}
