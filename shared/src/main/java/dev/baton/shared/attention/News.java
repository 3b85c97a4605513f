package dev.baton.shared.attention;

import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Outcome;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Instant;

/**
 * Something that has happened, kept until each webhook has its copy. It is posted ahead of the
 * write that ends the work which found it, so a crash can repeat it and cannot lose it.
 */
public record News(Concern concern, Instant at) implements Stored {
  public static final String PARTITION = "news";
  public static final ItemType<News> TYPE = new ItemType<>(News.class, 1);

  public void post(Table table) {
    table.putOnce(TYPE, new Key(PARTITION, concern.id()), this);
  }

  /** Someone chose an abort, and Baton repeats its own chores, so neither counts as a failure. */
  public static void postIfFailed(Table table, Run run, Outcome outcome) {
    Cause error = outcome.error();
    if (error == null || error.aborted() || run.kind().housekeeping()) {
      return;
    }
    String message = Concern.title(run) + " failed: " + error.message();
    Concern failure =
        Concern.of(Topic.OPERATION_FAILED, run.id(), message, "baton op show " + run.id());
    new News(failure.during(run), outcome.endedAt()).post(table);
  }
}
