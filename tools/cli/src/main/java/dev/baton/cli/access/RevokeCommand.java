package dev.baton.cli.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Text;
import dev.baton.shared.Names;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code baton token revoke}. */
@Command(
    name = "revoke",
    description = {
      "End a token, from the next request on.",
      "What it has started runs on, and the tokens that it made go on working."
    },
    footer = "  baton token revoke ci")
final class RevokeCommand implements Callable<Integer> {
  private final Session session;

  @Parameters(paramLabel = "NAME", description = "The token.")
  String name = "";

  @Mixin DryRun dryRun = new DryRun();

  RevokeCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    String path = "/v1/tokens/" + Names.token(name);
    if (dryRun.isGiven()) {
      JsonNode token = session.api().send(Call.get(path, "state"));
      String would =
          token.has("revokedAt")
              ? "Would do nothing: " + name + " is already revoked."
              : "Would revoke " + TokenText.summary(token) + ".";
      return DryRun.say(session, would + descendants(token), "plan", token);
    }
    JsonNode token = session.api().send(Call.delete(path, "state"));
    session.output().result(token, "The token " + name + " is revoked." + descendants(token));
    return Exit.DONE.code();
  }

  private static String descendants(JsonNode token) {
    return token.path("made").isEmpty()
        ? ""
        : "\nThese descend from it, and work until each is revoked: "
            + Text.list(token.path("made"));
  }
}
