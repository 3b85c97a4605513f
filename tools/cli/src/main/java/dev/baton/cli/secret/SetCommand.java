package dev.baton.cli.secret;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

/** {@code baton secret set}. Its errors quote no argument, since any might be the value. */
@Command(
    name = "set",
    description = {
      "Store a secret, read from stdin: at most 4096 bytes, less one final newline.",
      SetCommand.WHEN_READ
    },
    footer = "  baton secret set shop DB_KEY --stdin")
final class SetCommand implements Callable<Integer> {
  static final String WHEN_READ =
      "A bundle gets it at its next apply, an instance at its next update, and a run at its next"
          + " check or teardown.";

  private final Session session;

  @Parameters(index = "0", paramLabel = "APP", description = "The app that may use it.")
  String app = "";

  @Parameters(index = "1", paramLabel = "NAME", description = "The environment variable.")
  String name = "";

  @Option(names = "--stdin", description = "Read the value from stdin. There is no other way.")
  boolean stdin;

  @Unmatched List<String> strays = new ArrayList<>();

  SetCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException {
    if (!stdin || !strays.isEmpty()) {
      throw Failure.usage(
          "usage",
          "give APP, NAME and --stdin, and nothing else: a value is never taken from an argument,"
              + " where other users could read it");
    }
    if (!name.matches("[A-Za-z_]\\w{0,127}")) {
      throw Failure.usage(
          "invalid_name",
          "NAME must be 1 to 128 letters, digits and underscores, not starting with a digit");
    }
    String path = Call.appPath(app) + "/secrets/" + name;
    ApiClient api = session.api();
    JsonNode body = Json.object().put("value", SecretValue.read(session.in()));
    JsonNode stored = api.send(Call.put(path, body, "name"));
    session.output().result(stored, "Stored %s for %s. %s".formatted(name, app, WHEN_READ));
    return Exit.DONE.code();
  }
}
