package dev.baton.benchmark;

import dev.baton.local.store.SqliteStore;
import dev.baton.shared.Hashes;
import dev.baton.shared.state.Operation;
import dev.baton.shared.store.Item;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Many apps and their finished operations, as copies of what one real deploy left.
 *
 * @param original the table after one deploy of {@link #ORIGINAL}
 * @param deploys of each app
 */
record CopiedApps(List<Item> original, int apps, int deploys) {
  static final String ORIGINAL = "the-original";

  private static final String INSERT =
      "INSERT INTO items (pk, sk, version, format, write_id, body, due_at) VALUES (?,?,?,?,?,?,?)";

  static String name(int app) {
    return "app-%04d".formatted(app);
  }

  /** Returns how many items it wrote. The store would sync each of them to disk by itself. */
  long writeTo(Path file) throws SQLException {
    SqliteStore.open(file).close();
    String id = operationId();
    List<Item> ofOperation = original.stream().filter(it -> names(it, id)).toList();
    List<Item> ofApp =
        original.stream().filter(it -> names(it, ORIGINAL) && !names(it, id)).toList();
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
        PreparedStatement insert = database.prepareStatement(INSERT)) {
      database.setAutoCommit(false);
      for (int app = 0; app < apps; app++) {
        String name = name(app);
        for (int deploy = 0; deploy < deploys; deploy++) {
          String newId = ("op-" + Hashes.sha256(name + "/" + deploy)).substring(0, id.length());
          UnaryOperator<String> rename = text -> text.replace(ORIGINAL, name).replace(id, newId);
          copy(ofOperation, rename, insert);
          copy(deploy == 0 ? ofApp : List.of(), rename, insert);
        }
        insert.executeBatch();
      }
      database.commit();
    }
    return apps * (ofApp.size() + (long) deploys * ofOperation.size());
  }

  private String operationId() {
    return original.stream()
        .map(item -> item.key().partition())
        .filter(partition -> partition.startsWith(Operation.PARTITION_PREFIX))
        .findFirst()
        .orElseThrow()
        .substring(Operation.PARTITION_PREFIX.length());
  }

  private static boolean names(Item item, String name) {
    return item.key().partition().contains(name) || item.key().sort().contains(name);
  }

  private static void copy(List<Item> items, UnaryOperator<String> rename, PreparedStatement insert)
      throws SQLException {
    for (Item item : items) {
      insert.setString(1, rename.apply(item.key().partition()));
      insert.setString(2, rename.apply(item.key().sort()));
      insert.setLong(3, item.version());
      insert.setInt(4, item.format());
      insert.setString(5, item.writeId());
      insert.setString(6, rename.apply(item.body()));
      insert.setObject(7, item.indexedAt() == null ? null : item.indexedAt().toEpochMilli());
      insert.addBatch();
    }
  }
}
