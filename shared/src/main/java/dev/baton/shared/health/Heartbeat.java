package dev.baton.shared.health;

import dev.baton.shared.Platform;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.Unreadable;
import dev.baton.shared.Version;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A scheduled function's sign of life: one write a minute, however often it runs. */
public final class Heartbeat {
  static final ItemType<Beat> TYPE = new ItemType<>(Beat.class, 1);

  public static final String REAPER = "reaper";
  public static final String NOTIFY = "notify";

  /** A little under a minute, so that a punctual schedule leaves a beat each time. */
  private static final Duration EVERY = Duration.ofSeconds(55);

  private final Platform platform;
  private final Table table;
  private final Key key;

  /** Spares a read: if another instance has written since, the write's condition fails. */
  private volatile @Nullable Row<Beat> written;

  /**
   * One run.
   *
   * @param failed how many things it could not attend to
   * @param complete false if it ran out of time
   */
  public record Beat(Instant at, String version, int failed, boolean complete) implements Stored {}

  public Heartbeat(Platform platform, String function) {
    this.key = new Key(Probes.PARTITION, function);
    this.platform = platform;
    this.table = new Table(platform);
  }

  public Optional<Beat> latest() {
    return table.find(TYPE, key).map(Row::value);
  }

  /** A failure is only logged: the run has done its work. */
  public void beat(int failed, boolean complete) {
    Instant now = platform.now();
    Row<Beat> known = written;
    if (known != null && Duration.between(known.value().at(), now).abs().compareTo(EVERY) < 0) {
      return;
    }
    Beat beat = new Beat(now, Version.current(), failed, complete);
    try {
      written =
          Optional.ofNullable(known)
              .flatMap(row -> table.write(row, beat))
              .or(() -> table.write(table.read(TYPE, key, beat), beat))
              .orElse(null);
    } catch (TransientFailure | Unreadable e) {
      platform.log().failure("leaving a heartbeat", e);
    }
  }
}
