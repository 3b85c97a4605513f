package dev.baton.cli.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code baton whoami}. */
@Command(
    name = "whoami",
    description = "Show your token's name, scopes and expiry.",
    footer = "  baton whoami")
public final class WhoamiCommand implements Callable<Integer> {
  private final Session session;

  public WhoamiCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    JsonNode self = session.api().send(Call.get("/v1/whoami", "scopes"));
    session.output().result(self, "You hold " + TokenText.summary(self) + ".");
    return Exit.DONE.code();
  }
}
