package dev.baton.cli.plane;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.export.ExportFile;
import dev.baton.export.Importer;
import dev.baton.export.Plane;
import dev.baton.shared.Json;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton import}. */
@Command(
    name = "import",
    description = {
      "Load an export into an unused control plane, and verify it.",
      "The plane then stays halted until `baton resume`."
    },
    footer = "  baton import plane.baton")
public final class ImportCommand implements Callable<Integer> {
  private static final String ADVICE =
      "This control plane may be halted. Run this again to finish, or undo it with `baton import"
          + " --clear`.";

  private final Session session;

  @Parameters(paramLabel = "FILE", arity = "0..1", description = "What `baton export` wrote.")
  @Nullable Path file;

  @Option(
      names = "--clear",
      description = "Undo an import that has not been resumed, leaving the plane empty.")
  boolean clear;

  @Option(
      names = "--switch-provider",
      description = "Go on although one side has only a stand-in for Fly or Google.")
  boolean switchProvider;

  @Option(names = "--dry-run", description = "Check the file and the plane, and change nothing.")
  boolean dryRun;

  public ImportCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    if (clear == (file != null)) {
      throw Failure.usage("usage", "give either FILE or --clear.\nSee `baton import --help`.");
    }
    return file == null ? clear(new HttpRemote(session)) : load(file, new HttpRemote(session));
  }

  private int load(Path path, HttpRemote remote) {
    try (ExportFile export = ExportFile.open(path)) {
      Importer importer = new Importer(remote, export, switchProvider);
      Importer.Result checked = importer.check();
      if (dryRun) {
        String would = "Would import " + checked.summary().counts() + "." + lines(checked);
        return DryRun.say(session, would, "export", document(checked));
      }
      Importer.Result result = remote.advising(ADVICE, () -> importer.run(checked));
      session
          .output()
          .result(
              document(result).put("state", "imported").put("next", "baton resume"),
              """
              Imported %s, and read all of it back.%s
              Nothing acts yet. Restart each agent with this BATON_URL, and then run `baton resume`.
              In each adopted Terraform folder, run `baton run repoint`.\
              """
                  .formatted(result.summary().counts(), lines(result)));
      return Exit.DONE.code();
    }
  }

  private int clear(HttpRemote remote) {
    Plane plane = new Plane(remote);
    JsonNode before = plane.rehearse("clear", Json.object());
    boolean none = Plane.isIn(before, "running");
    String nothing = "No import is in progress here, so there is nothing to clear.";
    if (dryRun) {
      return DryRun.say(
          session, none ? nothing : "Would delete all that was imported.", "plane", before);
    }
    JsonNode after = remote.advising("Run this again to finish.", plane::clear);
    session
        .output()
        .result(
            after,
            none
                ? nothing
                : "The import is undone. To go back to the source, run `baton resume"
                    + " --discard-export` against it.");
    return Exit.DONE.code();
  }

  private static ObjectNode document(Importer.Result result) {
    return ((ObjectNode) Json.tree(result.summary())).set("warnings", Json.tree(result.notes()));
  }

  private static String lines(Importer.Result result) {
    return result.notes().stream().map(note -> "\n" + note).collect(Collectors.joining());
  }
}
