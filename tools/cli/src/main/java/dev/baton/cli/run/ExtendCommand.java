package dev.baton.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.RunText;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton run extend}. */
@Command(
    name = "extend",
    description = "Put a run's expiry off. It is refused once the teardown has begun.",
    footer = "  baton run extend lab 1d")
final class ExtendCommand implements Callable<Integer> {
  private final Session session;

  @Mixin Subject subject = new Subject();

  @Parameters(
      index = "1",
      paramLabel = "D",
      description = "From its expiry, or from now if that has passed.")
  Duration by = Duration.ZERO;

  @Option(
      names = "--key",
      paramLabel = "K",
      description = "The idempotency key: the same key extends only once (default: a fresh one).")
  String key = UUID.randomUUID().toString();

  @Mixin DryRun dryRun = new DryRun();

  ExtendCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    Call.requireKey(key);
    ApiClient api = session.api();
    JsonNode before = subject.read(api);
    String text = Durations.format(by);
    if (dryRun.isGiven()) {
      return DryRun.say(
          session, RunText.brief(before) + ". Would ask for " + text + " more.", "run", before);
    }
    JsonNode body = Json.object().put("by", text);
    try {
      JsonNode run =
          api.send(new Call("POST", subject.path() + "/extensions", body, key, "status"));
      session.output().result(run, RunText.brief(run) + ".");
      return Exit.DONE.code();
    } catch (Failure failure) {
      throw failure.exit() == Exit.UNREACHABLE
          ? failure.advising(
              "It may have been extended: see `baton run show " + subject.name + "`.", "key", key)
          : failure;
    }
  }
}
