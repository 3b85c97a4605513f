package dev.baton.cli.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.folder.Disk;
import dev.baton.cli.folder.Pointer;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code baton run repoint}. */
@Command(
    name = "repoint",
    description = "Point an adopted folder at this control plane, after an export and import.",
    footer = "  baton run repoint infra")
public final class RepointCommand implements Callable<Integer> {
  private final Session session;

  @Parameters(
      paramLabel = "DIR",
      arity = "0..1",
      description = "The folder that has " + Pointer.NAME + " (default: this one).")
  Path given = Path.of(".");

  @Mixin DryRun dryRun = new DryRun();

  public RepointCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    try {
      return repoint(Disk.folder(given, "DIR"));
    } catch (IOException e) {
      throw Failure.usage("unwritable_file", "the folder cannot be repointed: " + Disk.explain(e));
    }
  }

  private int repoint(Path folder) throws IOException {
    Pointer old =
        Pointer.in(folder)
            .orElseThrow(
                () ->
                    Failure.usage(
                        "not_adopted",
                        folder + " has no " + Pointer.NAME + ", so no run has its state"));
    String url = session.endpoint().url();
    if (Lookup.run(session.api(), old.run()).filter(old::leadsTo).isEmpty()) {
      throw new Failure(
          Exit.REFUSED,
          "unknown_run",
          "%s does not have the run %s that this folder was adopted as: check BATON_URL, and import first"
              .formatted(url, old.run()));
    }
    ObjectNode document = Json.object().put("run", old.run()).put("from", old.url()).put("to", url);
    if (dryRun.isGiven()) {
      return DryRun.say(session, "Would point " + folder + " at " + url + ".", "pointer", document);
    }
    new Pointer(url, old.run(), old.operation()).write(folder);
    session
        .output()
        .result(
            document,
            """
            %s now keeps the state of %s at %s. Run there:
              export TF_HTTP_PASSWORD="$BATON_TOKEN"
              tofu init -reconfigure   # or terraform\
            """
                .formatted(folder, old.run(), url));
    return Exit.DONE.code();
  }
}
