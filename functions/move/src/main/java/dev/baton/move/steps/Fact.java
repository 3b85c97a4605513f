package dev.baton.move.steps;

import dev.baton.move.contract.record.Pause;
import dev.baton.move.contract.record.Snapshot;
import dev.baton.move.contract.record.Stuck;
import dev.baton.shared.box.Member;
import dev.baton.shared.state.Cause;
import java.time.Duration;
import java.time.Instant;

/** One named part of the checkpoint. A fact that has not been established is absent. */
record Fact<T>(String name, Class<T> type) {
  /** Where the new copy is to listen. */
  static final Fact<String> ADDRESS = new Fact<>("address", String.class);

  /** The latest round of pre-copying. */
  static final Fact<Round> ROUND = new Fact<>("round", Round.class);

  /** The source is not running, so there is nothing to pre-copy and no pause to bound. */
  static final Fact<Boolean> IDLE = new Fact<>("idle", Boolean.class);

  /** A router may list both ends. */
  static final Fact<Boolean> ROUTED_TO_BOTH = new Fact<>("routedToBoth", Boolean.class);

  /** The routers that serve the final route, once all that were asked do. */
  static final Fact<Member[]> ROUTED = new Fact<>("routed", Member[].class);

  static final Fact<Stuck> STUCK = new Fact<>(Stuck.FACT, Stuck.class);

  /** When the source was asked to seal. From then on it may have. */
  static final Fact<Instant> SEAL_ASKED = new Fact<>(Pause.ASKED, Instant.class);

  /** The source's data could not be sent, and a deletion goes on without it. */
  static final Fact<Boolean> UNSENT = new Fact<>("unsent", Boolean.class);

  static final Fact<Instant> STOPPED = new Fact<>("stopped", Instant.class);

  /** When the instance answered again, under the claim's present generation. */
  static final Fact<Instant> RESUMED = new Fact<>(Pause.ENDED, Instant.class);

  /** What this operation has captured, and can be restored. */
  static final Fact<Snapshot> TAKEN = new Fact<>("taken", Snapshot.class);

  /** The earlier snapshot that the new copy holds. */
  static final Fact<Snapshot> RESTORED = new Fact<>("restored", Snapshot.class);

  static final Fact<Long> BYTES_SENT = new Fact<>("bytesSent", Long.class);

  /** Present once the source has been given up, with the writes that may be lost. */
  static final Fact<Duration> LOSS = new Fact<>("loss", Duration.class);

  /** Why an operation that goes on to its end will not have succeeded. */
  static final Fact<Cause> TROUBLE = new Fact<>("trouble", Cause.class);

  /** An update was unhealthy, and the earlier definition stands. */
  static final Fact<Boolean> REVERTED = new Fact<>("reverted", Boolean.class);

  /** The last blob that the collector has judged. */
  static final Fact<String> SWEPT = new Fact<>("swept", String.class);

  static final Fact<Boolean> COLLECTED = new Fact<>("collected", Boolean.class);

  /** The key of its witness, if it is of a kind that begins generations. */
  static final Fact<String> WITNESS = new Fact<>("witness", String.class);

  /** The generation that its witness says was issued. */
  static final Fact<Long> WITNESSED = new Fact<>("witnessed", Long.class);

  static final Fact<Instant> LAST_STEP = new Fact<>("lastStep", Instant.class);

  /** The table is behind what has happened, so this operation gives no more tasks. */
  static final Fact<Boolean> BEHIND = new Fact<>("behind", Boolean.class);

  /** How many of the blobs that the latest snapshot needs the collector has come across. */
  static final Fact<Long> FOUND = new Fact<>("found", Long.class);

  /** The latest snapshot lacks a blob. */
  static final Fact<Boolean> DAMAGED = new Fact<>("damaged", Boolean.class);
}
