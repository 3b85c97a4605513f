package dev.baton.cli.demo;

import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Output;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code baton demo}. */
@Command(
    name = "demo",
    description = {
      "Deploy under traffic, kill the control plane half-way, and measure the harm.",
      "It needs no set-up: it runs on a local stand-in for Fly, and cleans up after itself."
    },
    footer = "  baton demo",
    subcommands = {MoveDemoCommand.class, AdoptDemoCommand.class, CapacityDemoCommand.class})
public final class DemoCommand implements Callable<Integer> {
  private final Output output;

  public DemoCommand(Session session) {
    this.output = session.output();
  }

  @Override
  public Integer call() throws InterruptedException {
    Report report =
        Stage.play(output, (stage, patience) -> new Demo(stage, patience, output).run());
    output.result(report.toJson(), report.toText());
    report.problems().forEach(problem -> output.note("baton: the demo failed: " + problem));
    return (report.problems().isEmpty() ? Exit.DONE : Exit.FAILED).code();
  }

  /** For a demo that did not get as far as a report. */
  static Failure failure(String why) {
    return new Failure(Exit.FAILED, "demo_failed", "the demo failed: " + why);
  }
}
