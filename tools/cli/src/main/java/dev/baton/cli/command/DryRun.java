package dev.baton.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.output.Exit;
import dev.baton.shared.Json;
import picocli.CommandLine.Option;

/**
 * The option {@code --dry-run}, and the answer to it. A command whose dry run checks something
 * declares the option itself, so that its help can say what.
 */
public final class DryRun {
  @Option(names = "--dry-run", description = "Say what would happen and change nothing.")
  boolean given;

  public boolean isGiven() {
    return given;
  }

  /** Prints what would happen, beside the current state under the name {@code subject}. */
  public static int say(Session session, String would, String subject, JsonNode state) {
    JsonNode document = Json.object().put("dryRun", true).put("would", would).set(subject, state);
    session.output().result(document, would + "\nNothing was changed.");
    return Exit.DONE.code();
  }
}
