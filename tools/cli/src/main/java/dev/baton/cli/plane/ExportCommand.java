package dev.baton.cli.plane;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.client.Deadline;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.export.Exporter;
import dev.baton.export.Summary;
import dev.baton.shared.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton export}. */
@Command(
    name = "export",
    description = {
      "Halt the control plane, and write all that it holds to a file.",
      "Workloads keep running. The file holds every secret, unencrypted."
    },
    footer = "  baton export plane.baton")
public final class ExportCommand implements Callable<Integer> {
  private static final String ADVICE =
      "The control plane may be halted. Run this again to finish, or `baton resume` to give up.";

  private final Session session;

  @Parameters(paramLabel = "FILE", description = "A new file, which only you will be able to read.")
  Path file = Path.of("");

  @Option(
      names = "--wait",
      paramLabel = "D",
      description = "How long to wait for a runner, a lock or a write pause to end (default: 30s).")
  Duration patience = Duration.ofSeconds(30);

  @Option(names = "--dry-run", description = "Say whether it could begin, and change nothing.")
  boolean dryRun;

  public ExportCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    HttpRemote remote = new HttpRemote(session);
    Exporter exporter = new Exporter(remote, file);
    if (dryRun) {
      String would = "Would halt the control plane, and write all that it holds to " + file + ".";
      return DryRun.say(session, would, "plane", exporter.check());
    }
    Summary summary = remote.advising(ADVICE, () -> onceMovable(exporter));
    session
        .output()
        .result(
            ((ObjectNode) Json.tree(summary)).put("file", file.toString()).put("state", "exported"),
            """
            Exported %s to %s.
            The file holds every secret, unencrypted: delete it once it has been imported.
            This control plane stays halted. Next, with BATON_URL and BATON_TOKEN of the new one: `baton import FILE`.\
            """
                .formatted(summary.counts(), file));
    return Exit.DONE.code();
  }

  private Summary onceMovable(Exporter exporter) {
    Deadline deadline = session.deadline(patience);
    String told = "";
    while (true) {
      try {
        return exporter.run();
      } catch (Failure failure) {
        if (!failure.code().equals("not_movable") || deadline.hasPassed()) {
          throw failure;
        }
        if (!told.equals(failure.getMessage())) {
          told = failure.getMessage();
          session.output().note("Waiting, since " + told);
        }
        deadline.sleep(Duration.ofSeconds(1));
      }
    }
  }
}
