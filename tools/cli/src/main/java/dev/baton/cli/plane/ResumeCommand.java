package dev.baton.cli.plane;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.export.Plane;
import dev.baton.shared.Json;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code baton resume}. */
@Command(
    name = "resume",
    description = {
      "Let a halted control plane work again.",
      "After an import or a restore, it first raises every generation, fence and epoch."
    },
    footer = "  baton resume")
public final class ResumeCommand implements Callable<Integer> {
  private static final String AFTER_RESTORE =
      "What was done since the backup is forgotten: tokens that were revoked work again, and fenced"
          + " boxes, freezes and extended runs are as they were. See docs/export.md.";

  private final Session session;

  @Option(
      names = "--restored",
      description = "The state has gone back in a way that the plane cannot notice: raise anyway.")
  boolean restored;

  @Option(
      names = "--discard-export",
      description = "Take back an exported plane. You vouch that no other runs from its file.")
  boolean discardExport;

  @Mixin DryRun dryRun = new DryRun();

  public ResumeCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    HttpRemote remote = new HttpRemote(session);
    Plane plane = new Plane(remote);
    JsonNode before =
        plane.rehearse(
            "resume", Json.object().put("restored", restored).put("discardExport", discardExport));
    boolean raises = before.path("raises").asBoolean();
    boolean idle = !raises && Plane.isIn(before, "running");
    String warning = warning(before).map(it -> "\n" + it).orElse("");
    String running = "The control plane is not halted.";
    if (dryRun.isGiven()) {
      String would =
          raises ? "Would raise every generation, fence and epoch, and resume." : "Would resume.";
      return DryRun.say(session, idle ? running : would + warning, "plane", before);
    }
    ObjectNode after =
        (ObjectNode)
            remote.advising(
                "Run this again to finish.", () -> plane.resume(restored, discardExport));
    after.set("warnings", Json.tree(warning(before).stream().toList()));
    String done =
        raises
            ? "Every generation, fence and epoch is raised, and the control plane is at work."
            : "The control plane is at work again.";
    session.output().result(after, idle ? running : done + warning);
    return Exit.DONE.code();
  }

  private Optional<String> warning(JsonNode before) {
    if (restored || Plane.isIn(before, "restored")) {
      return Optional.of(AFTER_RESTORE);
    }
    if (Plane.isIn(before, "exported")) {
      return Optional.of(
          "Delete the exported file: an import of it would make a second plane act.");
    }
    return Optional.of("The source must stay halted. Delete it, and the file, once all is well.")
        .filter(unused -> Plane.isIn(before, "imported"));
  }
}
