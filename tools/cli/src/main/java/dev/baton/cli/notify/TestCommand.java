package dev.baton.cli.notify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.client.Deadline;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import dev.baton.cli.output.WebhookText;
import dev.baton.shared.Json;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code baton notify test}. */
@Command(
    name = "test",
    description = {
      "Send a test notice, once, and say what came of it.",
      "It goes the way of every notice, so on AWS it can take two minutes."
    },
    footer = "  baton notify test hook-3f9a1c0b7d2e")
final class TestCommand implements Callable<Integer> {
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

  private final Session session;

  @Mixin Subject subject = new Subject();

  @Option(names = "--timeout", paramLabel = "D", description = "How long to wait (default: 3m).")
  Duration timeout = Duration.ofMinutes(3);

  @Option(names = "--detach", description = "Return once the test is queued.")
  boolean detach;

  @Option(names = "--dry-run", description = "Say where it would go, and send nothing.")
  boolean dryRun;

  TestCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    String path = subject.path();
    ApiClient api = session.api();
    if (dryRun) {
      JsonNode webhook = api.send(Call.get(path, "id"));
      return DryRun.say(
          session, "Would send a test to " + WebhookText.name(webhook) + ".", "webhook", webhook);
    }
    Deadline deadline = session.deadline(timeout);
    JsonNode queued =
        api.send(Call.start("POST", path + "/tests", Json.object(), UUID.randomUUID().toString()));
    if (detach) {
      session.output().result(queued, "Queued. `baton notify list` will show what came of it.");
      return Exit.DONE.code();
    }
    session.output().note("Queued; waiting for the notifier's next pass.");
    JsonNode result = await(api, path, Text.of(queued, "notice"), deadline);
    if (!result.path("delivered").asBoolean()) {
      throw new Failure(
          Exit.FAILED,
          "not_delivered",
          subject.id + " did not take it: " + Text.of(result, "detail"));
    }
    session.output().result(result, "Delivered: " + Text.of(result, "detail"));
    return Exit.DONE.code();
  }

  private static JsonNode await(ApiClient api, String path, String notice, Deadline deadline) {
    while (true) {
      Optional<JsonNode> result =
          api.send(Call.get(path, "id"))
              .path("tests")
              .valueStream()
              .filter(it -> Text.of(it, "notice").equals(notice))
              .findFirst();
      if (result.isPresent()) {
        return result.get();
      }
      if (deadline.hasPassed()) {
        throw new Failure(
            Exit.UNREACHABLE,
            "timeout",
            "the test is still queued: if `baton notify list` shows no result soon, the notify"
                + " function is not running");
      }
      deadline.sleep(BETWEEN_LOOKS);
    }
  }
}
