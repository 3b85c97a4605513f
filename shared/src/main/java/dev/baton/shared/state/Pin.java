package dev.baton.shared.state;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to start an operation: it may start from this version of this claim only.
 *
 * @param admissions where it registers
 */
public record Pin(
    String operation, String app, String resource, long claimVersion, List<String> admissions) {
  public Pin {
    admissions = requireNonNullElse(admissions, List.of(app));
  }

  /** Null for an {@link EveryAppKind}. */
  public @Nullable String owner() {
    return EveryAppKind.claims(resource) ? null : app;
  }
}
