package dev.baton.cli.command;

import dev.baton.cli.output.Failure;
import picocli.CommandLine.Option;

/** The option of a command that lists things. */
public final class Limit {
  private static final int MAX = 10_000;

  @Option(names = "--limit", paramLabel = "N", description = "At most this many (default: 20).")
  Integer given = 20;

  public int value() {
    return checked(given);
  }

  static int checked(int given) {
    if (given < 1 || given > MAX) {
      throw Failure.usage("usage", "--limit must be from 1 to " + MAX + ", not " + given);
    }
    return given;
  }
}
