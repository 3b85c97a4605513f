package dev.baton.agent.port;

import dev.baton.shared.Names;

/** Writes commands for people to run. The agent itself runs none of them. */
public final class Shell {
  private Shell() {}

  /** See {@link Names#shellWord}. */
  public static String word(String text) {
    return Names.shellWord(text);
  }
}
