package dev.baton.cli.demo;

import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Output;
import dev.baton.shared.Json;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code baton demo capacity}. */
@Command(
    name = "capacity",
    description = {
      "Queue for VMs, kill the control plane meanwhile, ask again, and count what was bought.",
      "It needs no set-up: it runs on a local stand-in for Google, and cleans up after itself."
    },
    footer = "  baton demo capacity")
final class CapacityDemoCommand implements Callable<Integer> {
  private final Output output;

  CapacityDemoCommand(Session session) {
    this.output = session.output();
  }

  @Override
  public Integer call() throws InterruptedException {
    CapacityReport report =
        Stage.play(output, (stage, patience) -> new CapacityDemo(stage, patience, output).run());
    output.result(Json.tree(report), report.toText());
    if (!report.holds()) {
      output.note("baton: the demo failed: its counts are not what Baton promises");
    }
    return (report.holds() ? Exit.DONE : Exit.FAILED).code();
  }
}
