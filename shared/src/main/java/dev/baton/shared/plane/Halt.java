package dev.baton.shared.plane;

import dev.baton.shared.Refusal;
import dev.baton.shared.store.Key;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Why a control plane holds still, and how far the cause has got.
 *
 * @param id never used twice, so that a request that was meant for an earlier halt is refused
 * @param since when this stage was known to be stored. Whatever began before may not have seen it.
 * @param export the checksum of the export that was completed, or is being imported
 * @param cursor the last item that a pass over the table has dealt with
 */
public record Halt(
    String id,
    Stage stage,
    String by,
    Instant at,
    @Nullable Instant since,
    @Nullable String export,
    @Nullable Key cursor) {

  /** Each with what a person is told of it, and the command that comes next. */
  public enum Stage {
    STOPPING_TO_EXPORT(
        "an export is beginning. Unless it goes on, the plane resumes by itself",
        "baton export FILE"),
    EXPORTING(
        "an export has begun and not ended. Run it again, or give it up with `baton resume`",
        "baton export FILE"),
    EXPORTED(
        "it has been exported. Use the plane that imports the file. If none has resumed from it and"
            + " none will, take this one back with `baton resume --discard-export`",
        "baton import FILE"),
    STOPPING_TO_IMPORT(
        "an import is beginning. Unless it goes on, the plane resumes by itself",
        "baton import FILE"),
    IMPORTING(
        "an import has begun and not ended. Run it again, or undo it with `baton import --clear`",
        "baton import FILE"),
    IMPORTED("an import has been verified, and waits for `baton resume`", "baton resume"),
    CLEARING(
        "an import is being undone. Finish that with `baton import --clear`",
        "baton import --clear"),
    RESTORED(
        "its table has been restored from a backup. Follow \"After a restore\" in docs/export.md,"
            + " which ends with `baton resume`",
        "baton resume"),
    RAISING("its generations are being raised. Finish that with `baton resume`", "baton resume");

    private final String why;
    private final String next;

    Stage(String why, String next) {
      this.why = why;
      this.next = next;
    }

    public String json() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Halt beginning(String id, Stage stage, String by, Instant now) {
    return new Halt(id, stage, by, now, null, null, null);
  }

  public boolean is(Stage... stages) {
    return List.of(stages).contains(stage);
  }

  /** A restored table halts its plane without anyone having written so. */
  public boolean isUnwritten() {
    return stage == Stage.RESTORED;
  }

  public String message() {
    return "The control plane is halted, and workloads run on: " + stage.why + ".";
  }

  public String next() {
    return stage.next;
  }

  public Refusal refusal() {
    return Refusal.conflict("halted", message());
  }

  public Halt enter(Stage changed) {
    return new Halt(id, changed, by, at, null, export, null);
  }

  public Halt storedBy(Instant now) {
    return new Halt(id, stage, by, at, now, export, cursor);
  }

  /** For a stage that follows one in which nothing has acted, and so has nobody to wait for. */
  public Halt stillAlready() {
    return storedBy(Instant.EPOCH);
  }

  public boolean wasStillAlready() {
    return Instant.EPOCH.equals(since);
  }

  public Halt of(String checksum) {
    return new Halt(id, stage, by, at, since, checksum, cursor);
  }

  public Halt past(Key key) {
    return new Halt(id, stage, by, at, since, export, key);
  }
}
