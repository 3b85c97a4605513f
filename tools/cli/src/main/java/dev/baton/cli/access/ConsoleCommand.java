package dev.baton.cli.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Output;
import dev.baton.shared.Json;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code baton console}. */
@Command(
    name = "console",
    description = "Open the web console, signed in as you, by a link that works once.",
    footer = {"  baton console", "  baton console --no-open"})
public final class ConsoleCommand implements Callable<Integer> {
  private final Session session;

  @Option(names = "--no-open", description = "Only print the link, as --json does.")
  private boolean noOpen;

  public ConsoleCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    JsonNode link = session.api().send(Call.post("/v1/console/links", Json.object(), "path"));
    String url = session.endpoint().url() + link.path("path").asText();
    Output output = session.output();
    output.result(Json.object().put("url", url).set("expiresAt", link.path("expiresAt")), url);
    if (!output.isJson()) {
      boolean opened = !noOpen && new Browser(session.environment()).open(url);
      output.note(
          (opened ? "Opening your browser. If nothing appears, open the link." : "Open the link.")
              + " It works once, within 2 minutes, and signs in whoever has it as you.");
    }
    return Exit.DONE.code();
  }
}
