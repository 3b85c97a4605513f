package dev.baton.shared.state;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to start an operation: it may start from this version of this claim only.
 *
 * @param admissions where it registers
 */
public record Pin(
    String operation, String app, String resource, long claimVersion, List<String> admissions) {
  private static final Pattern OF_EVERY_APP =
      Pattern.compile("(drain|reap|capacity-project)(/.*)?");

  public Pin {
    admissions = requireNonNullElse(admissions, List.of(app));
  }

  /** Null for a drain, a reap or a survey, which is filed under an app and tells of them all. */
  public @Nullable String owner() {
    return OF_EVERY_APP.matcher(resource).matches() ? null : app;
  }
}
