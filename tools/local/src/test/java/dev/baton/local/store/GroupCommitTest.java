package dev.baton.local.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class GroupCommitTest {
  private static final String ADD = "INSERT OR IGNORE INTO notes VALUES (?)";

  private final CompletableFuture<Boolean> released = new CompletableFuture<>();
  private Session writer;
  private Session reader;
  private GroupCommit commits;

  @BeforeEach
  void open(@TempDir Path directory) throws SQLException {
    writer = new Session(SqliteFile.open(directory.resolve("baton.db")));
    writer.update("CREATE TABLE notes (text TEXT PRIMARY KEY)");
    reader = new Session(SqliteFile.open(directory.resolve("baton.db")));
    commits = new GroupCommit(writer);
  }

  @AfterEach
  void close() throws SQLException {
    released.complete(true);
    reader.close();
    writer.close();
  }

  @Test
  void eachOfAGroupGetsItsOwnResultAndNoneIsSeenBeforeItsCommit() throws Exception {
    FutureTask<Integer> first = waiting(this::holdUp);
    FutureTask<Integer> winner = waiting(session -> session.update(ADD, "a"));
    FutureTask<Integer> loser = waiting(session -> session.update(ADD, "a"));
    FutureTask<Integer> lastSaw = waiting(session -> notes().size());
    assertThat(notes()).isEmpty();

    released.complete(true);

    assertThat(List.of(first.get(), winner.get(), loser.get())).containsExactly(1, 1, 0);
    assertThat(lastSaw.get()).as("only the first group had been committed").isEqualTo(1);
    assertThat(notes()).containsExactly("a", "first");
  }

  @Test
  void aFaultFailsItsWholeGroupAndNoOther() throws Exception {
    FutureTask<Integer> first = waiting(this::holdUp);
    FutureTask<Integer> sound = waiting(session -> session.update(ADD, "a"));
    FutureTask<Integer> faulty = waiting(session -> session.update("DELETE FROM nowhere"));

    released.complete(true);

    assertThat(first.get()).isEqualTo(1);
    assertThatThrownBy(sound::get).cause().hasMessageContaining("nowhere");
    assertThatThrownBy(faulty::get).cause().hasMessageContaining("nowhere");
    assertThat(commits.write(session -> session.update(ADD, "b"))).isEqualTo(1);
    assertThat(notes()).containsExactly("b", "first");
  }

  @Test
  void writesAgainOnceAFullDiskHasRoom() throws Exception {
    GroupCommit.Write large = session -> session.update(ADD, "x".repeat(100_000));
    writer.query("PRAGMA max_page_count = 1", row -> true);
    assertThatThrownBy(() -> commits.write(large)).hasMessageContaining("full");

    writer.query("PRAGMA max_page_count = 1000", row -> true);

    assertThat(commits.write(large)).isEqualTo(1);
    assertThat(notes()).hasSize(1);
  }

  @Test
  void aCommitIsSyncedThroughTheDrivesCache() throws SQLException {
    assertThat(writer.query("PRAGMA synchronous", row -> row.getInt(1)))
        .as("FULL")
        .containsExactly(2);
    assertThat(writer.query("PRAGMA fullfsync", row -> row.getBoolean(1))).containsExactly(true);
  }

  @Test
  void aReadThatBrokeOffHoldsNoLaterOneInThePast() throws SQLException {
    commits.write(session -> session.update(ADD, "a"));
    commits.write(session -> session.update(ADD, "b"));
    Session.RowReader<String> broken =
        row -> {
          throw new IllegalStateException("unreadable");
        };
    assertThatThrownBy(() -> reader.query("SELECT * FROM notes", broken)).hasMessage("unreadable");

    commits.write(session -> session.update(ADD, "c"));

    assertThat(notes()).containsExactly("a", "b", "c");
  }

  private int holdUp(Session session) throws SQLException {
    int changed = session.update(ADD, "first");
    released.join();
    return changed;
  }

  private FutureTask<Integer> waiting(GroupCommit.Write write) throws InterruptedException {
    var result = new FutureTask<>(() -> commits.write(write));
    Thread thread = new Thread(result);
    thread.start();
    while (thread.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
    return result;
  }

  private List<String> notes() throws SQLException {
    return reader.query("SELECT text FROM notes ORDER BY text", row -> row.getString(1));
  }
}
