package dev.baton.cli.box;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.BoxText;
import dev.baton.cli.output.Exit;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code baton box show}. */
@Command(
    name = "show",
    description = "Show a box, its agent, its instances, its bundles and its operations.",
    footer = "  baton box show edge-1")
final class ShowCommand implements Callable<Integer> {
  private final Session session;

  @Mixin Subject subject = new Subject();

  ShowCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    JsonNode box = subject.read(session);
    session.output().result(box, BoxText.details(box));
    return Exit.DONE.code();
  }
}
