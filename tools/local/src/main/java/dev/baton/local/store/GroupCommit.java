package dev.baton.local.store;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Lets the writes that arrive during one sync of the disk share the next. The first of their
 * threads commits them all, in order, and none returns before that commit has ended.
 */
final class GroupCommit {
  private final Session session;
  private final Lock lock = new ReentrantLock();
  private final Condition ended = lock.newCondition();
  private Group gathering = new Group();
  private boolean committing;

  /** One statement. It returns how many rows it changed. */
  @FunctionalInterface
  interface Write {
    int run(Session session) throws SQLException;
  }

  private static final class Group {
    final List<Write> writes = new ArrayList<>();
    final List<Integer> changed = new ArrayList<>();
    boolean over;
    boolean committed;
    @Nullable SQLException fault;
  }

  GroupCommit(Session session) {
    this.session = session;
  }

  /** Returns once the write is on disk. If one of a group fails, all of them do. */
  int write(Write write) throws SQLException {
    lock.lock();
    try {
      Group group = gathering;
      int place = group.writes.size();
      group.writes.add(write);
      while (committing && !group.over) {
        ended.awaitUninterruptibly();
      }
      if (!group.over) {
        lead(group);
      }
      if (!group.committed) {
        throw group.fault == null ? new SQLException("its commit was cut short") : group.fault;
      }
      return group.changed.get(place);
    } finally {
      lock.unlock();
    }
  }

  /** Gives the lock up meanwhile, so that the next group can gather. */
  private void lead(Group group) {
    gathering = new Group();
    committing = true;
    lock.unlock();
    try {
      commit(group);
    } finally {
      lock.lock();
      committing = false;
      group.over = true;
      ended.signalAll();
    }
  }

  private void commit(Group group) {
    try {
      session.update("BEGIN IMMEDIATE");
      for (Write write : group.writes) {
        group.changed.add(write.run(session));
      }
      session.update("COMMIT");
      group.committed = true;
    } catch (SQLException e) {
      group.fault = e;
    } finally {
      if (!group.committed) {
        rollBack();
      }
    }
  }

  private void rollBack() {
    try {
      session.update("ROLLBACK");
    } catch (SQLException noTransaction) {
      // It never began, or SQLite has ended it. Were one still open, the next BEGIN would fail too.
    }
  }
}
