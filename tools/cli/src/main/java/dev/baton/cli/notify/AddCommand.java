package dev.baton.cli.notify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import dev.baton.cli.output.WebhookText;
import dev.baton.cli.setup.SecretInput;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

/** {@code baton notify add}. Its errors quote no argument, since any might be the URL. */
@Command(
    name = "add",
    description = {
      "Add a webhook, and show its signing secret, once.",
      "The URL is kept as a secret: only its host is ever shown."
    },
    footer = {
      "  baton notify add https://hooks.example.com/baton --app shop --on operation run.expiring",
      "  baton notify add --stdin < slack-url.txt"
    })
final class AddCommand implements Callable<Integer> {
  private static final int MAX_INPUT_BYTES = 4096;

  private final Session session;

  @Parameters(arity = "0..1", paramLabel = "URL", description = "An https:// address.")
  @Nullable String url;

  @Option(names = "--stdin", description = "Read the URL from stdin, out of the shell's history.")
  boolean stdin;

  @Option(names = "--app", paramLabel = "APP", description = "Only this app (default: all).")
  @Nullable String app;

  @Option(
      names = "--on",
      arity = "1..*",
      split = ",",
      paramLabel = "TYPE",
      description =
          "Only these types, such as operation.failed, or all that begin with operation, box,"
              + " instance, run, capacity or app (default: all but reminders).")
  List<String> on = new ArrayList<>();

  @Option(names = "--dry-run", description = "Check the URL and the types, and change nothing.")
  boolean dryRun;

  @Unmatched List<String> strays = new ArrayList<>();

  AddCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException {
    boolean misplaced =
        on.stream().anyMatch(it -> it.contains("/")) || (app != null && app.contains("/"));
    if (stdin == (url != null) || misplaced || !strays.isEmpty()) {
      throw Failure.usage(
          "usage", "give one URL, before the options, or --stdin: see `baton notify add --help`");
    }
    ObjectNode body = Json.object().put("url", url == null ? readUrl() : url).put("dryRun", dryRun);
    body.set("on", Json.tree(on));
    if (app != null) {
      body.put("app", Names.app(app));
    }
    JsonNode added =
        session
            .api()
            .send(new Call("POST", "/v1/webhooks", body, UUID.randomUUID().toString(), "host"));
    added.path("warnings").forEach(warning -> session.output().warn(Text.of(warning)));
    if (dryRun) {
      String would =
          "Would send these to %s: %s."
              .formatted(Text.of(added, "host"), Text.list(added.path("types")));
      return DryRun.say(session, would, "webhook", added);
    }
    session.output().result(added, WebhookText.added(added));
    return Exit.DONE.code();
  }

  private String readUrl() throws IOException {
    return new SecretInput(session, "invalid_url", MAX_INPUT_BYTES)
        .ask("Paste the URL and press Enter. It is not shown.")
        .strip();
  }
}
