package dev.baton.cli.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton token create}. */
@Command(
    name = "create",
    description = "Make a token, and print it. It is never shown again.",
    footer = "  baton token create ci --scope shop:deploy --scope '*:read' --ttl 90d")
final class CreateCommand implements Callable<Integer> {
  private final Session session;

  @Parameters(paramLabel = "NAME", description = "What operations and the audit call its holder.")
  String name = "";

  @Option(
      names = "--scope",
      required = true,
      split = ",",
      paramLabel = "APP:VERB",
      description = {
        "An app, or * for every app, and one of read, deploy, approve, bundle, move, run, capacity"
            + " and admin. Each verb includes read."
      })
  List<String> scopes = new ArrayList<>();

  @Option(
      names = "--ttl",
      paramLabel = "D",
      description = "How long it works (default: as long as your own token).")
  @Nullable Duration ttl;

  @Option(names = "--expires-at", paramLabel = "T", description = "When it ends, in RFC 3339.")
  @Nullable String expiresAt;

  @Option(
      names = "--key",
      paramLabel = "K",
      description = "An idempotency key: for 15 minutes, a repeat opens the same token.")
  String key = UUID.randomUUID().toString();

  @Mixin DryRun dryRun = new DryRun();

  CreateCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    Call.requireKey(key);
    ObjectNode body = Json.object().put("name", Names.token(name));
    body.set("scopes", Json.tree(scopes));
    Optional.ofNullable(ttl).ifPresent(it -> body.put("ttl", Durations.format(it)));
    Optional.ofNullable(expiresAt).ifPresent(it -> body.put("expiresAt", it));
    if (dryRun.isGiven()) {
      ObjectNode token =
          session.api().send(Call.post("/v1/tokens", body.put("dryRun", true), "state")).deepCopy();
      return DryRun.say(
          session, "Would make " + TokenText.summary(token) + ".", "plan", token.without("dryRun"));
    }
    JsonNode token = create(body);
    session.output().note("Made " + TokenText.summary(token) + ". It is shown only this once.");
    session.output().result(token, Text.of(token, "token"));
    return Exit.DONE.code();
  }

  private JsonNode create(JsonNode body) {
    try {
      return session.api().send(new Call("POST", "/v1/tokens", body, key, "token"));
    } catch (Failure failure) {
      throw failure.exit() == Exit.UNREACHABLE
          ? failure.advising(
              "If the token was made, nobody has it. Should its name be taken when you try again: "
                  + "baton token revoke "
                  + name)
          : failure;
    }
  }
}
