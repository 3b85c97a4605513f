package dev.baton.cli.setup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.client.Endpoint;
import dev.baton.cli.client.LoginFile;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

/** {@code baton login}. Its errors quote no argument, since any might be the token. */
@Command(
    name = "login",
    description = {
      "Check a token, from stdin or a prompt, and keep it for later commands.",
      "BATON_URL and BATON_TOKEN outrank it."
    },
    footer = "  baton login https://abc123.execute-api.eu-west-1.amazonaws.com")
public final class LoginCommand implements Callable<Integer> {
  private static final int MAX_INPUT_BYTES = 2048;

  private final Session session;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "URL",
      description = "The control plane (default: BATON_URL, else that of the last login).")
  @Nullable String url;

  @Option(names = "--stdin", hidden = true)
  boolean stdin;

  @Option(names = "--dry-run", description = "Check the token, and keep nothing.")
  boolean dryRun;

  @Unmatched List<String> strays = new ArrayList<>();

  LoginCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException {
    if (!strays.isEmpty()) {
      throw Failure.usage(
          "usage",
          "give the URL and nothing else: a token is never taken from an argument, where other"
              + " users could read it. See `baton login --help`.");
    }
    LoginFile file = LoginFile.required(session.environment());
    String address = Endpoint.urlToStore(address(file));
    String token =
        new SecretInput(session, "invalid_token", MAX_INPUT_BYTES)
            .ask("Paste a token for " + address + " and press Enter. It is not shown.")
            .strip();
    Endpoint login = Endpoint.toStore(address, token);
    session.output().conceal(token);

    Logins logins = new Logins(session);
    JsonNode self = logins.whoami(login);
    logins.keep(file, login, dryRun);

    ObjectNode result = self.deepCopy();
    result.put("url", address).put("file", file.path().toString()).put("dryRun", dryRun);
    Text text =
        new Text()
            .line(
                "%s to %s as %s."
                    .formatted(
                        dryRun ? "Would log in" : "Logged in", address, Text.of(self, "name")))
            .field("Scopes", Text.list(self.path("scopes")))
            .field("Expires", Text.time(self, "expiresAt"))
            .field("File", file.path().toString());
    session.output().result(result, text.toString());
    return Exit.DONE.code();
  }

  private String address(LoginFile file) {
    return Optional.ofNullable(url)
        .or(() -> Optional.ofNullable(session.environment().get("BATON_URL")))
        .map(String::strip)
        .filter(text -> !text.isEmpty())
        .or(() -> file.peek().map(Endpoint::url))
        .orElseThrow(() -> Failure.usage("usage", "name the control plane: baton login URL"));
  }
}
