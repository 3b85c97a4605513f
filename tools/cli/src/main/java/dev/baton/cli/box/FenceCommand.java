package dev.baton.cli.box;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Reason;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.BoxText;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Text;
import dev.baton.shared.Json;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code baton box fence}. */
@Command(
    name = "fence",
    description = {
      "Record your word that a box is off for good.",
      "It gets no more work, and can come back only by enrolling again."
    },
    footer = "  baton box fence edge-1 --reason 'Terminated in the console'")
final class FenceCommand implements Callable<Integer> {
  private final Session session;

  @Mixin Subject subject = new Subject();

  @Mixin Reason reason = new Reason();

  @Mixin DryRun dryRun = new DryRun();

  FenceCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    String path = subject.path();
    JsonNode body = Json.object().put("reason", reason.text());
    if (dryRun.isGiven()) {
      JsonNode box = subject.read(session);
      String would =
          box.has("fence")
              ? "Would do nothing: " + subject.name + " is already fenced."
              : "Would fence %s for good. It is %s; last seen: %s."
                  .formatted(subject.name, Text.of(box, "state"), BoxText.lastSeen(box));
      return DryRun.say(session, would, "box", box);
    }
    JsonNode box = session.api().send(Call.post(path + "/fence", body, "state"));
    session.output().result(box, BoxText.details(box));
    return Exit.DONE.code();
  }
}
