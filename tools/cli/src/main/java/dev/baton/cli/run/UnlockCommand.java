package dev.baton.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Text;
import dev.baton.shared.Json;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code baton run unlock}. */
@Command(
    name = "unlock",
    description =
        "Release the backend's lock, once the Terraform that took it is known to be dead.",
    footer = "  baton run unlock lab --id 5b2c6f0e-7d1a-4c3b-9e58-0a4f1d2e3c6b")
final class UnlockCommand implements Callable<Integer> {
  private final Session session;

  @Mixin Subject subject = new Subject();

  @Option(
      names = "--id",
      required = true,
      paramLabel = "L",
      description = "As `run show` gives it.")
  String id = "";

  @Mixin DryRun dryRun = new DryRun();

  UnlockCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    ApiClient api = session.api();
    JsonNode before = subject.read(api);
    if (dryRun.isGiven()) {
      boolean held = Text.of(before.path("lock"), "id").equals(id);
      String would = held ? "Would release that lock." : subject.name + " is not under that lock.";
      return DryRun.say(session, would, "run", before);
    }
    JsonNode run =
        api.send(Call.post(subject.path() + "/unlock", Json.object().put("id", id), "status"));
    session.output().result(run, "That lock of " + subject.name + " is released.");
    return Exit.DONE.code();
  }
}
