package dev.baton.shared;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One line of {@code baton doctor}.
 *
 * @param name stable, for scripts, such as {@code queue/deploy}
 * @param fix what to do about a warning or a fault
 */
public record Check(String name, Status status, String message, @Nullable String fix) {
  /** In rising order of concern. */
  public enum Status {
    OK,
    /** There was nothing to check, or no way to. */
    SKIPPED,
    WARNING,
    BROKEN;

    @JsonValue
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Check ok(String name, String message) {
    return new Check(name, Status.OK, message, null);
  }

  public static Check skipped(String name, String message) {
    return new Check(name, Status.SKIPPED, message, null);
  }

  public static Check warning(String name, String message, String fix) {
    return new Check(name, Status.WARNING, message, fix);
  }

  public static Check broken(String name, String message, String fix) {
    return new Check(name, Status.BROKEN, message, fix);
  }

  /** Makes a check. One that cannot read what it needs is a finding too, and spoils no other. */
  public static Check attempt(String name, Supplier<Check> check) {
    try {
      return check.get();
    } catch (TransientFailure | Unreadable e) {
      return broken(
          name,
          "it could not be checked: " + Names.oneLine(String.valueOf(e.getMessage()), 500),
          "Run `baton doctor` again. If this lasts, deploy the stack again, which restores its"
              + " roles, and read the function's log.");
    }
  }

  /** The first few of a list that may be long. */
  public static String some(List<String> names) {
    int shown = Math.min(names.size(), 5);
    String more = shown < names.size() ? " and " + (names.size() - shown) + " more" : "";
    return String.join(", ", names.subList(0, shown)) + more;
  }
}
