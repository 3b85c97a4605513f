package dev.baton.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.output.AuditText;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import java.net.URLEncoder;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code baton audit}. */
@Command(
    name = "audit",
    description = "Show who did what, and when, newest first.",
    footer = "  baton audit --since 7d --app shop")
public final class AuditCommand implements Callable<Integer> {
  private final Session session;

  @Option(
      names = "--since",
      paramLabel = "T",
      description = "From this RFC 3339 time, or this long ago.")
  @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "T",
      description = "Up to this RFC 3339 time, or this long ago.")
  @Nullable String until;

  @Option(names = "--app", paramLabel = "APP", description = "Only what concerns this app.")
  @Nullable String app;

  @Option(
      names = "--actor",
      paramLabel = "NAME",
      description = "Only this token's acts; Baton's own are reaper's.")
  @Nullable String actor;

  @Option(
      names = "--action",
      paramLabel = "ACTION",
      description = "Only this action, such as deploy or freeze.")
  @Nullable String action;

  @Option(
      names = "--operation",
      paramLabel = "ID",
      description = "Only this operation's start and signals.")
  @Nullable String operation;

  @Option(names = "--limit", paramLabel = "N", description = "At most this many (default: 100).")
  Integer limit = 100;

  @Option(
      names = "--cursor",
      paramLabel = "CURSOR",
      description = "Go on where an earlier listing stopped.")
  String cursor = "";

  public AuditCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    String filter =
        term("since", since)
            + term("until", until)
            + term("app", app)
            + term("actor", actor)
            + term("action", action)
            + term("operation", operation);
    int most = Limit.checked(limit);
    JsonNode listing = session.api().audit(filter, cursor, most);
    session.output().result(listing, AuditText.of(listing));
    return Exit.DONE.code();
  }

  private static String term(String name, @Nullable String value) {
    if (value != null && (value.isEmpty() || value.length() > 100)) {
      throw Failure.usage("usage", "--" + name + " must be 1 to 100 characters");
    }
    return value == null ? "" : "&" + name + "=" + URLEncoder.encode(value, UTF_8);
  }
}
