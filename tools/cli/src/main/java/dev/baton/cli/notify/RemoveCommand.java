package dev.baton.cli.notify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.WebhookText;
import dev.baton.shared.Plural;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code baton notify remove}. */
@Command(
    name = "remove",
    description = "Remove a webhook, with its URL, its secret and the notices that it is owed.",
    footer = "  baton notify remove hook-3f9a1c0b7d2e")
final class RemoveCommand implements Callable<Integer> {
  private final Session session;

  @Mixin Subject subject = new Subject();

  @Option(names = "--dry-run", description = "Say what would be removed, and change nothing.")
  boolean dryRun;

  RemoveCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    String path = subject.path();
    if (dryRun) {
      JsonNode webhook = session.api().send(Call.get(path, "id"));
      String would =
          "Would remove %s, and drop %s."
              .formatted(
                  WebhookText.name(webhook), Plural.of(webhook.path("pending").asLong(), "notice"));
      return DryRun.say(session, would, "webhook", webhook);
    }
    JsonNode removed = session.api().send(Call.delete(path, "id"));
    session.output().result(removed, "Removed " + WebhookText.name(removed) + ".");
    return Exit.DONE.code();
  }
}
