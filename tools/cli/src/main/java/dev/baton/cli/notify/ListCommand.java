package dev.baton.cli.notify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.WebhookText;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code baton notify list}. */
@Command(
    name = "list",
    description = "List the webhooks, each with the result of its last delivery.",
    footer = "  baton notify list")
final class ListCommand implements Callable<Integer> {
  private final Session session;

  ListCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    JsonNode listing = session.api().send(Call.get("/v1/webhooks", "webhooks"));
    session.output().result(listing, WebhookText.listing(listing.path("webhooks")));
    return Exit.DONE.code();
  }
}
