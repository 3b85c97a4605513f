package dev.baton.shared.access;

import java.util.Locale;

/** What a scope lets a token do to an app. */
public enum Verb {
  READ,
  DEPLOY,
  APPROVE,
  BUNDLE,
  MOVE,
  RUN,
  CAPACITY,
  ADMIN;

  /** Whoever may do anything must be able to follow it, so every verb includes reading. */
  public boolean implies(Verb other) {
    return this == other || this == ADMIN || other == READ;
  }

  /** As a scope spells it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
