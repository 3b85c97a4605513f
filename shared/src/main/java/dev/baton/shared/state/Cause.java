package dev.baton.shared.state;

import org.jspecify.annotations.Nullable;

/** Why an operation did not succeed. */
public record Cause(String code, String message) {
  private static final String ABORTED = "aborted";

  public static Cause abortedBy(String person) {
    return new Cause(ABORTED, "Aborted by " + person + ".");
  }

  /** For an operation that aborts itself. */
  public static Cause abortedFor(String reason) {
    return new Cause(ABORTED, reason);
  }

  /** The word for an operation that ends with this cause, or with none. */
  public static String ending(@Nullable Cause cause) {
    if (cause == null) {
      return "succeeded";
    }
    return cause.aborted() ? ABORTED : "failed";
  }

  public boolean aborted() {
    return code.equals(ABORTED);
  }
}
