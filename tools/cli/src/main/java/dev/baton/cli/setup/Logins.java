package dev.baton.cli.setup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.client.Endpoint;
import dev.baton.cli.client.LoginFile;
import dev.baton.cli.command.Session;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks and keeps a login. */
public record Logins(Session session) {

  /** Who the control plane takes the token for. */
  public JsonNode whoami(Endpoint login) {
    return new ApiClient(login, session.output(), session.time())
        .send(Call.get("/v1/whoami", "name"));
  }

  /** Warns of the login that this displaces, and of variables that outrank it. */
  public void keep(LoginFile file, Endpoint login, boolean dryRun) {
    Optional<Endpoint> displaced = file.peek().filter(old -> !old.url().equals(login.url()));
    if (!dryRun) {
      file.write(login);
    }
    displaced.ifPresent(
        old -> session.output().warn("this takes the place of your login to " + old + "."));
    List<String> variables = variables();
    if (!variables.isEmpty()) {
      session
          .output()
          .warn(
              "this shell's variables outrank the login: `unset %s`."
                  .formatted(String.join(" ", variables)));
    }
  }

  /** Those of the two that are set. */
  List<String> variables() {
    return Stream.of("BATON_URL", "BATON_TOKEN")
        .filter(name -> !session.environment().getOrDefault(name, "").isBlank())
        .toList();
  }
}
