package dev.baton.shared;

/** Counts in messages. */
public final class Plural {
  private Plural() {}

  /** Such as "1 machine" or "2 machines", for a noun that takes a plain s. */
  public static String of(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
