package dev.baton.shared.engine;

import dev.baton.shared.state.Waiting;
import org.jspecify.annotations.Nullable;

/** The commands that a waiting operation names. */
public final class Commands {
  private Commands() {}

  public static String retry(String operation) {
    return "baton op retry " + operation;
  }

  public static String approve(String operation) {
    return "baton op approve " + operation;
  }

  /** Whether the operation waits, and does so for an approval. */
  public static boolean asksForApproval(String operation, @Nullable Waiting waiting) {
    return waiting != null && waiting.next().equals(approve(operation));
  }

  public static String resolve(String operation, String effect) {
    return "baton op resolve %s --effect %s --as applied|not-applied --reason TEXT"
        .formatted(operation, effect);
  }
}
