package dev.baton.cli.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code baton token list}. */
@Command(
    name = "list",
    description = "List the tokens that you may manage, with those that have ended.",
    footer = "  baton token list")
final class ListCommand implements Callable<Integer> {
  private final Session session;

  ListCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    JsonNode listing = session.api().list("tokens", null, Integer.MAX_VALUE);
    session.output().result(listing, TokenText.table(listing.path("tokens")));
    return Exit.DONE.code();
  }
}
