package dev.baton.benchmark;

import dev.baton.shared.Log;

/** A log that prints warnings and errors, and leaves out the routine lines that would bury them. */
public final class Complaints implements Log {
  @Override
  public void write(Level level, String message) {
    if (level != Level.INFO) {
      System.err.println(level + " " + message);
    }
  }
}
