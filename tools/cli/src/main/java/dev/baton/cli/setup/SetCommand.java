package dev.baton.cli.setup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import dev.baton.shared.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

/** {@code baton credential set}. Its errors quote no argument, since any might be the value. */
@Command(
    name = "set",
    description = {
      "Store a provider's credential, read from stdin. Nobody can read it back.",
      "fly: what `fly tokens create org` prints.",
      "google: a federation file, a service account's key, or an access token."
    },
    footer = {
      "  baton credential set google --stdin < google.json",
      "  fly tokens create org | baton credential set fly --stdin"
    })
final class SetCommand implements Callable<Integer> {
  /** Room for the 16,384 characters that the API takes, even as UTF-16. */
  private static final int MAX_INPUT_BYTES = 32 * 1024;

  private final Session session;

  @Parameters(index = "0", paramLabel = "fly|google", description = "The provider.")
  String provider = "";

  @Option(names = "--stdin", description = "Read the credential from stdin. There is no other way.")
  boolean stdin;

  @Option(names = "--dry-run", description = "Check its form, and store nothing.")
  boolean dryRun;

  @Unmatched List<String> strays = new ArrayList<>();

  SetCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException {
    if (!stdin || !strays.isEmpty() || !List.of("fly", "google").contains(provider)) {
      throw Failure.usage(
          "usage",
          "give fly or google, and --stdin: a credential is never taken from an argument, where"
              + " other users could read it");
    }
    ApiClient api = session.api();
    SecretInput input = new SecretInput(session, "invalid_credential", MAX_INPUT_BYTES);
    String value =
        provider.equals("fly")
            ? input.ask("Paste the token and press Enter. It is not shown.")
            : input.all();
    JsonNode body = Json.object().put("value", value).put("dryRun", dryRun);
    JsonNode stored = api.send(Call.put("/v1/credentials/" + provider, body, "provider"));
    String text =
        dryRun
            ? "It has the form of a credential for %s. Nothing was stored.".formatted(provider)
            : "Stored the credential for %s. %s\n`baton doctor` tries it."
                .formatted(provider, Text.of(stored, "note"));
    session.output().result(stored, text);
    return Exit.DONE.code();
  }
}
