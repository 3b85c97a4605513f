package dev.baton.cli.demo;

import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Output;
import dev.baton.shared.io.SearchPath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code baton demo move}. */
@Command(
    name = "move",
    description = {
      "Move a SQLite service between two agents under steady writes, kill the control plane"
          + " during a move, and count what was lost.",
      "It needs Linux and no set-up, uses Traefik if that is on PATH, and cleans up after itself."
    },
    footer = "  baton demo move")
final class MoveDemoCommand implements Callable<Integer> {
  private final Session session;

  MoveDemoCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (!Files.isDirectory(Path.of("/proc/self"))) {
      throw Failure.usage("unsupported_system", "this demo needs Linux, as the agent does");
    }
    Output output = session.output();
    SearchPath path = SearchPath.in(session.environment());
    MoveReport report =
        Stage.play(
            output,
            (stage, patience) -> {
              try (Boxes boxes = new Boxes(stage)) {
                return new MoveDemo(stage, boxes, patience, output).run(path);
              }
            });
    output.result(report.toJson(), report.toText());
    report.problems().forEach(problem -> output.note("baton: the demo failed: " + problem));
    return (report.problems().isEmpty() ? Exit.DONE : Exit.FAILED).code();
  }
}
