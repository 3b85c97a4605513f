package dev.baton.cli.demo;

import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Output;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.io.SearchPath;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** {@code baton demo adopt}. */
@Command(
    name = "adopt",
    description = {
      "Apply a Terraform module, adopt it, delete its folder, and see it destroyed on expiry.",
      "It needs tofu or terraform and no account, and cleans up after itself."
    },
    footer = "  baton demo adopt")
final class AdoptDemoCommand implements Callable<Integer> {
  private final Session session;

  AdoptDemoCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws InterruptedException {
    Path terraform = terraform();
    Output output = session.output();
    AdoptDemo.Outcome outcome =
        Stage.play(
            output, (stage, patience) -> new AdoptDemo(stage, patience, output).run(terraform));
    if (outcome.made() == 0 || outcome.left() > 0) {
      throw DemoCommand.failure(outcome.left() + " of " + outcome.made() + " files are left");
    }
    output.result(
        Json.tree(outcome),
        "%s made %d files, and Baton adopted %d objects. The run is %s, and %d files are left."
            .formatted(
                outcome.program(),
                outcome.made(),
                outcome.adopted(),
                outcome.status(),
                outcome.left()));
    return Exit.DONE.code();
  }

  private Path terraform() {
    String given = session.environment().getOrDefault("BATON_TERRAFORM", "").strip();

    String problem =
        given.isEmpty()
            ? "this demo needs tofu or terraform, and neither is on PATH: install one, or set"
                + " BATON_TERRAFORM"
            : "BATON_TERRAFORM is " + Names.quote(given) + ", which is no program";
    return (given.isEmpty() ? Stream.of("tofu", "terraform") : Stream.of(given))
        .flatMap(name -> SearchPath.in(session.environment()).find(name).stream())
        .findFirst()
        .orElseThrow(() -> Failure.usage("missing_program", problem));
  }
}
