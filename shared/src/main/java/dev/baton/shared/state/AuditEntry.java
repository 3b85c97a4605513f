package dev.baton.shared.state;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Stored;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One line of the audit.
 *
 * @param state for a start, what became of the operation
 * @param request a hash by which a repeat of the request finds this entry
 * @param repeats present if the same request came again
 */
public record AuditEntry(
    Instant at,
    Act act,
    Fate outcome,
    @Nullable String state,
    @Nullable String request,
    @Nullable Repeats repeats)
    implements Stored {

  public static final ItemType<AuditEntry> TYPE = new ItemType<>(AuditEntry.class, 1);

  /** Whether the act happened. */
  public enum Fate {
    DONE,
    /** The request is under way, or died between this entry and its answer. */
    UNKNOWN,
    /** It was turned down after it had begun to write. */
    REFUSED;

    @JsonValue
    public String json() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How often a request came after the first time, and when it last did. */
  public record Repeats(int count, Instant lastAt) {}

  public static AuditEntry done(Instant at, Act act) {
    return new AuditEntry(at, act, Fate.DONE, null, null, null);
  }

  public AuditEntry settled(Act told, Fate fate) {
    return new AuditEntry(at, told, fate, state, request, repeats);
  }

  public AuditEntry repeated(Instant now) {
    int count = repeats == null ? 1 : repeats.count() + 1;
    return new AuditEntry(at, act, outcome, state, request, new Repeats(count, now));
  }
}
