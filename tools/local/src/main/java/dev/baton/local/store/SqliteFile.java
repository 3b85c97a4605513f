package dev.baton.local.store;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import org.sqlite.SQLiteConfig;

/** Opens a database file that only its owner can read, and gives a new one its schema. */
final class SqliteFile {
  private static final int SCHEMA_VERSION = 1;
  private static final int BUSY_TIMEOUT_MILLIS = 4_000;
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rw-------");

  private SqliteFile() {}

  static Connection open(Path file) {
    NativeLibrary.load();
    try {
      if (Files.notExists(file)) {
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        Files.createFile(file, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
      }
      var config = new SQLiteConfig();
      config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
      config.setGetGeneratedKeys(false);
      // As a URI, so that a ? in the path is not read as the start of options.
      Connection connection = config.createConnection("jdbc:sqlite:" + file.toUri());
      try {
        prepare(connection, file);
        return connection;
      } catch (SQLException | IOException | RuntimeException e) {
        connection.close();
        throw e;
      }
    } catch (SQLException e) {
      throw new StoreException("could not open " + file + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw new StoreException("could not open " + file + ": " + e, e);
    }
  }

  private static void prepare(Connection connection, Path file) throws SQLException, IOException {
    try (Statement sql = connection.createStatement()) {
      int version = schemaVersion(sql);
      if (version > SCHEMA_VERSION) {
        throw new StoreException(
            "%s was written by a newer Baton (schema %d; this one reads up to %d). Upgrade Baton."
                .formatted(file, version, SCHEMA_VERSION));
      }
      // SQLite gives the log and its index the mode of the database.
      Files.setPosixFilePermissions(file, OWNER_ONLY);
      sql.execute("PRAGMA journal_mode = WAL");
      sql.execute("PRAGMA synchronous = FULL");
      // On macOS a plain sync leaves the write in the drive's cache. Elsewhere this does nothing.
      sql.execute("PRAGMA fullfsync = ON");
      if (version < SCHEMA_VERSION) {
        createSchema(sql);
      }
    }
  }

  private static int schemaVersion(Statement sql) throws SQLException {
    try (ResultSet row = sql.executeQuery("PRAGMA user_version")) {
      row.next();
      return row.getInt(1);
    }
  }

  private static void createSchema(Statement sql) throws SQLException {
    sql.execute("BEGIN IMMEDIATE");
    sql.execute(
        """
        CREATE TABLE IF NOT EXISTS items (
          pk TEXT NOT NULL, sk TEXT NOT NULL, version INTEGER NOT NULL, format INTEGER NOT NULL,
          write_id TEXT NOT NULL, due_at INTEGER, body TEXT NOT NULL, PRIMARY KEY (pk, sk)
        ) STRICT
        """);
    sql.execute(
        "CREATE INDEX IF NOT EXISTS due ON items (due_at, pk, sk) WHERE due_at IS NOT NULL");
    sql.execute("PRAGMA user_version = " + SCHEMA_VERSION);
    sql.execute("COMMIT");
  }
}
