package dev.baton.cli.setup;

import dev.baton.cli.client.LoginFile;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.shared.Json;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code baton logout}. */
@Command(
    name = "logout",
    description = "Forget the stored login. Its token stays good until `baton token revoke`.",
    footer = "  baton logout")
public final class LogoutCommand implements Callable<Integer> {
  private final Session session;

  @Option(names = "--dry-run", description = "Say what would be forgotten.")
  boolean dryRun;

  LogoutCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    LoginFile file = LoginFile.required(session.environment());
    boolean found = file.exists();
    if (!dryRun && found) {
      file.delete();
    }
    if (new Logins(session).variables().contains("BATON_TOKEN")) {
      session.output().warn("BATON_TOKEN is still set in this shell.");
    }
    String verb = dryRun ? "Would remove " : "Removed ";
    session
        .output()
        .result(
            Json.object()
                .put("file", file.path().toString())
                .put("removed", found && !dryRun)
                .put("dryRun", dryRun),
            found
                ? verb + file.path() + ". The token stays good until `baton token revoke`."
                : "There is no login to forget.");
    return Exit.DONE.code();
  }
}
