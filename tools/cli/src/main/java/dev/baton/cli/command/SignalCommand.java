package dev.baton.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.client.Deadline;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import dev.baton.shared.Json;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Sends a word to an operation, and follows it to its end. */
abstract class SignalCommand implements Callable<Integer> {
  private final Session session;
  private final String verb;

  @Parameters(paramLabel = "ID", description = "The operation.")
  String id = "";

  @Mixin Following following = new Following();

  @Mixin DryRun dryRun = new DryRun();

  SignalCommand(Session session, String verb) {
    this.session = session;
    this.verb = verb;
  }

  JsonNode body() {
    return Json.object();
  }

  /** Says what the word would do, or throws the refusal that it would meet. */
  abstract String forecast(JsonNode operation, JsonNode uncertainEffects);

  @Override
  public Integer call() {
    JsonNode body = body();
    ApiClient api = session.api();
    Deadline deadline = session.deadline(following.timeout);
    if (dryRun.isGiven()) {
      JsonNode explanation =
          api.send(Call.get(Call.operationPath(id) + "/explanation", "operation"), deadline);
      JsonNode operation = explanation.path("operation");
      String would = forecast(operation, explanation.path("uncertain"));
      return DryRun.say(session, would, "operation", operation);
    }
    JsonNode operation = api.signal(id, verb, body, deadline);
    if (!following.detach) {
      return api.follower(operation).follow(deadline).code();
    }
    session
        .output()
        .result(operation, "`op " + verb + "` was accepted. To follow: baton op wait " + id);
    return Exit.DONE.code();
  }

  final void requireNotEnded(JsonNode operation) {
    if (operation.has("endedAt")) {
      throw new Failure(
          Exit.REFUSED, "ended", id + " has already ended: " + Text.of(operation, "state"));
    }
  }
}
