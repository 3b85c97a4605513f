package dev.baton.cli.box;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.BoxText;
import dev.baton.cli.output.Exit;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code baton box undrain}. */
@Command(
    name = "undrain",
    description = "Let a drained box take instances again. None is moved back.",
    footer = "  baton box undrain edge-1")
final class UndrainCommand implements Callable<Integer> {
  private final Session session;

  @Mixin Subject subject = new Subject();

  @Mixin DryRun dryRun = new DryRun();

  UndrainCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    String path = subject.path();
    if (dryRun.isGiven()) {
      JsonNode box = subject.read(session);
      String would =
          BoxText.isDraining(box)
              ? "Would let " + subject.name + " take instances again."
              : "Would do nothing: " + subject.name + " is not drained.";
      return DryRun.say(session, would, "box", box);
    }
    JsonNode box = session.api().send(Call.delete(path + "/drain", "draining"));
    session.output().result(box, subject.name + " may take instances again.");
    return Exit.DONE.code();
  }
}
